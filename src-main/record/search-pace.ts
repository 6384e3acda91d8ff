import { setTimeout as sleep } from 'node:timers/promises';

/** What the thread without the index answers to a query that turns out to need it. */
export const NEEDS_SEARCH = 'This query is for the thread that searches.';

const QUIET_MS = 2000;
const STEP_MS = 20;
/** Between steps, so that catching up takes at most a third of one core. */
const REST_MS = 40;
/** How many writes the index may fall behind. A search has to wait for these. */
const LAG = { watched: 16, unwatched: 1000 };

/**
 * Decides when the search index catches up. With a window open, that is at each pause in the traffic and whenever it
 * has fallen behind. Without one, agents come first: it waits until it has fallen behind and they pause.
 */
export class SearchPace {
  readonly #step: (budgetMs: number, quiet: boolean) => Promise<boolean>;
  readonly #quiet = setTimeout(() => this.#onQuiet(), QUIET_MS).unref();
  #queried: Promise<void> = Promise.resolve();
  #behind = 0;
  #watchers = 0;
  #busy = false;
  #running = false;
  #stopped = false;

  /** `step` indexes for a while, and says whether the index has caught up. */
  constructor(step: (budgetMs: number, quiet: boolean) => Promise<boolean>) {
    this.#step = step;
  }

  noteWrite(): void {
    this.#busy = true;
    this.#quiet.refresh();
    if (++this.#behind >= LAG.watched && this.#watchers > 0) void this.#catchUp();
  }

  /** While a window is open a search may come at any moment, so the index is kept closer. */
  watch(): () => void {
    this.#watchers++;
    this.#quiet.refresh();
    return () => {
      this.#watchers--;
    };
  }

  /** The next step waits for a query's answer, which someone is waiting for. */
  yieldTo(answer: Promise<unknown>): void {
    // Not the answer itself, which can be a whole body.
    this.#queried = Promise.allSettled([answer]).then(() => {});
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#quiet);
  }

  #onQuiet(): void {
    this.#busy = false;
    if (this.#watchers > 0 || this.#behind >= LAG.unwatched) void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    this.#behind = 0;
    while (!(await this.#isDoneAfterStep())) {
      await sleep(REST_MS, null, { ref: false });
      if (!this.#busy || this.#watchers > 0) continue;
      this.#behind = LAG.unwatched;
      break;
    }
    this.#running = false;
    if (this.#behind > 0 || this.#busy) this.#quiet.refresh();
  }

  async #isDoneAfterStep(): Promise<boolean> {
    await this.#queried;
    // A failure is left for the next search, which has someone to tell.
    return this.#stopped || this.#step(STEP_MS, !this.#busy).catch(() => true);
  }
}

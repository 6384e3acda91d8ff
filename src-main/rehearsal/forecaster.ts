import { EventEmitter } from 'node:events';
import { messageOf } from '../contract/errors.ts';
import type { Policy } from '../contract/policy.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { describeCounts, FORECAST_DAYS } from '../contract/rehearsal.ts';
import type { Forecast, LiveForecast, Progress } from '../contract/rehearsal.ts';
import type { Parts } from '../operations/parts.ts';
import { arm } from '../policy/changes.ts';
import { catchUp, type Standing } from './catch-up.ts';
import { removeScratch } from './replay.ts';
import { Survey } from './survey.ts';

/** A pass that nobody has asked about for this long is dropped. The next goes on from where it was. */
const INTEREST_MS = 60_000;

type Needs = Pick<Parts, 'home' | 'keeper' | 'recorder' | 'secrets' | 'eraser' | 'subscribe'>;

interface Pass {
  progress: Progress;
  abort: AbortController;
  interest: NodeJS.Timeout;
  done: Promise<void>;
}

/** Knows what arming would have done to the last days' traffic. It works only when asked, and only on what is new. */
export class Forecaster extends EventEmitter<{ change: [] }> {
  readonly #parts: Needs;
  #standing: Standing;
  /** From the last backtest that was as good as a pass. */
  #offered: Survey | undefined;
  #pass: Pass | undefined;
  /** Rises with the first exchange after each mark, and with each erasure. */
  #heard = 0;
  #stopped = false;
  #unsubscribe: (() => void) | undefined;

  constructor(parts: Needs) {
    super();
    this.#parts = parts;
    this.#standing = this.#anew();
    removeScratch(parts.home);
    parts.keeper.on('change', () => {
      if (this.#standing.survey.covers(this.allArmed)) return;
      this.#pass?.abort.abort();
      this.#standing = this.#anew();
    });
    parts.eraser.watch((erased) => this.#forget(erased));
  }

  /** The policy that one click on Enforce would sign. */
  get allArmed(): Policy {
    const { policy } = this.#parts.keeper;
    return policy.plugins.length > 0 ? arm(policy, {}).policy : policy;
  }

  /** What is known now. It starts no work. */
  of(policy: Policy): LiveForecast {
    const { survey, problem } = this.#standing;
    const results = [survey, this.#offered].flatMap((each) => each?.resultUnder(policy, this.#heard) ?? []);
    const result = results.toSorted((a, b) => b.at.localeCompare(a.at))[0] ?? null;
    const progress = this.#pass?.progress ?? null;
    return { line: lineOf(result, progress !== null, problem !== null), result, progress, problem };
  }

  /** Settles when the pass under way has ended. Never rejects. */
  refresh(): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    if (this.#pass?.abort.signal.aborted) return this.#pass.done.then(() => this.refresh());
    const { survey, problem } = this.#standing;
    const isFresh = problem === null && survey.finished?.heard === this.#heard;
    if (this.#pass) this.#pass.interest.refresh();
    else if (!isFresh && this.allArmed.plugins.length > 0) this.#begin();
    return this.#pass?.done ?? Promise.resolve();
  }

  /** For a pass to note before it lists what there is. The first exchange after that makes it stale. */
  mark(): NonNullable<Survey['finished']> {
    this.#unsubscribe ??= this.#parts.subscribe((event) => {
      if (event.type !== 'exchange' || event.exchange.agent === PROTECTION_TEST_AGENT) return;
      this.#unsubscribe?.();
      this.#unsubscribe = undefined;
      this.#heard++;
      setImmediate(() => this.emit('change'));
    });
    return { at: Date.now(), heard: this.#heard };
  }

  offer(survey: Survey): void {
    this.#offered = survey;
    this.emit('change');
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#pass?.abort.abort();
    await this.#pass?.done;
  }

  /** The next pass replays what is left of these, as a backtest would. */
  async #forget(erased: ReadonlySet<number>): Promise<void> {
    // A pass under way may have read them already.
    while (this.#pass) {
      this.#pass.abort.abort();
      await this.#pass.done;
    }
    const standing = this.#standing;
    for (const survey of [standing.survey, this.#offered]) survey?.remove(erased);
    for (const seq of erased) {
      standing.after = Math.min(standing.after, seq - 1);
      standing.liveFrom = Math.max(standing.liveFrom, seq);
    }
    this.#heard++;
    this.emit('change');
  }

  #anew(): Standing {
    const liveFrom = this.#parts.recorder.nextExchange();
    return { survey: new Survey(this.allArmed), liveFrom, after: 0, problem: null };
  }

  #begin(): void {
    const standing = this.#standing;
    const progress = { done: 0, total: 0 };
    const abort = new AbortController();
    const interest = setTimeout(() => abort.abort(), INTEREST_MS);
    standing.problem = null;
    const done = catchUp(this.#parts, standing, {
      mark: this.mark(),
      policy: this.allArmed,
      progress,
      signal: abort.signal,
    })
      .catch((error: unknown) => void (standing.problem = abort.signal.aborted ? null : messageOf(error)))
      .finally(() => {
        clearTimeout(interest);
        this.#pass = undefined;
        this.emit('change');
      });
    this.#pass = { progress, abort, interest, done };
    this.emit('change');
  }
}

function lineOf(result: Forecast['result'], running: boolean, failed: boolean): string {
  const span = `last ${FORECAST_DAYS} days`;
  if (result?.stale) return `${span} (stale): ${describeCounts(result)}; newer traffic is not counted`;
  if (result) return `${span}: ${describeCounts(result)}`;
  if (running) return `${span}: still rehearsing, no result yet`;
  return `${span}: ${failed ? 'the rehearsal failed' : 'not rehearsed'}`;
}

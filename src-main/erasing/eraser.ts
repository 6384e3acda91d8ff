import { describeTarget } from '../contract/erasing.ts';
import type { ForgetPreview, ForgetTarget, Forgotten, Retention, Storage } from '../contract/erasing.ts';
import { messageOf, stopping } from '../contract/errors.ts';
import { printable } from '../contract/printable.ts';
import { INSTALL } from '../home/install.ts';
import { warn } from '../home/log.ts';
import type { Home } from '../home/paths.ts';
import type { Approval } from '../policy/approval.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { isEnforcing } from '../policy/loosens.ts';
import { isErasing } from '../record/erasure/flag.ts';
import type { Planner } from '../record/erasure/planner.ts';
import type { Recorder } from '../record/recorder.ts';
import { Thread } from '../record/thread.ts';
import { diskUse, recordBytes } from './disk-use.ts';
import { previewOf } from './effects.ts';
import { erase, finish, type Crew } from './erasure.ts';
import { RetentionClock } from './retention-clock.ts';

const RETRY_MS = 30_000;

interface Options {
  home: Home;
  recorder: Recorder;
  keeper: PolicyKeeper;
  approval: Approval;
}

/** Takes the `seq` of each exchange that was erased, or lost an item. The erasure waits for it. */
type Watcher = (erased: ReadonlySet<number>) => unknown;

/** Erases what the user asks for and what retention takes, one erasure at a time. */
export class Eraser {
  /** How often something has left the record since the start. */
  erasures = 0;
  readonly clock: RetentionClock;
  readonly #options: Options;
  readonly #planners = new Set<Thread<Planner>>();
  readonly #watchers = new Set<Watcher>();
  #queue: Promise<unknown> = Promise.resolve();
  #problem: string | null = null;
  #retry: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(options: Options) {
    this.#options = options;
    this.#finishInBackground();
    this.clock = new RetentionClock(options.home, options.keeper, () => this.#expire());
  }

  /** For a part that keeps something of the record, and must let go of it. Gives the function that ends this. */
  watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  async storage(): Promise<Storage> {
    const { home, recorder, keeper } = this.#options;
    const [bytes, holdings] = await Promise.all([diskUse(home), recorder.query('holdings')]);
    const { retention } = keeper.policy;
    return { bytes, ...holdings, retention, unfinished: isErasing(home.record), problem: this.#problem };
  }

  preview(target: ForgetTarget): Promise<ForgetPreview> {
    return this.#withCrew(async ({ planner }) => previewOf(await planner.call('survey', [target])));
  }

  async forget(target: ForgetTarget, passphrase: string | undefined): Promise<Forgotten> {
    const { keeper, approval } = this.#options;
    // Acts that fail to verify may well have been armed.
    if (isEnforcing(keeper.policy) || keeper.problem !== null) {
      const loosenings = ['The record will no longer show what was sent or done there. This cannot be undone.'];
      await approval.demand(
        { summary: printable(`Forget ${describeTarget(target)}`), loosenings, title: 'Erase part of the record?' },
        passphrase,
      );
    }
    return this.#inTurn(async (crew) => {
      const survey = await crew.planner.call('survey', [target]);
      const tombstone = await erase(crew, survey, 'user');
      const recordedSince = await crew.planner.call('recordedSince', [survey.asOf, survey.target]);
      return { tombstone, exchanges: survey.exchanges.length, recordedSince };
    });
  }

  /** What is under way is finished at the next start. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.clock.stop();
    clearTimeout(this.#retry);
    await Promise.all([...this.#planners].map((planner) => planner.terminate()));
  }

  /** Gives the time at which the oldest session left was last active. */
  #expire(): Promise<number | undefined> {
    const { home, keeper } = this.#options;
    return this.#inTurn(async (crew) => {
      // Sizes are estimates, so it may take a second round. The limits are read anew: the user may have thought better.
      for (;;) {
        const retention: Retention = keeper.policy.retention;
        const { plan, oldestLeft } = await crew.planner.call('expire', [retention, await recordBytes(home)]);
        if (!plan) return oldestLeft;
        if (retention === keeper.policy.retention) await erase(crew, plan, 'retention');
      }
    }).catch((error: unknown) => {
      this.#report(error);
      return undefined;
    });
  }

  #finishInBackground(): void {
    if (isErasing(this.#options.home.record)) this.#inTurn(async () => {}).catch(() => {});
  }

  #inTurn<Result>(work: (crew: Crew) => Promise<Result>): Promise<Result> {
    const { record } = this.#options.home;
    const turn = this.#queue.then(() =>
      this.#withCrew(async (crew) => {
        if (isErasing(record)) await finish(crew);
        this.#problem = null;
        return work(crew);
      }),
    );
    this.#queue = turn.catch((error: unknown) => {
      if (this.#stopped || !isErasing(record)) return;
      this.#report(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#finishInBackground(), RETRY_MS).unref();
    });
    return turn;
  }

  async #withCrew<Result>(work: (crew: Crew) => Promise<Result>): Promise<Result> {
    const { home, recorder } = this.#options;
    await recorder.committed();
    if (this.#stopped) throw stopping();
    const planner = new Thread<Planner>(INSTALL.erasurePlanner, home);
    this.#planners.add(planner);
    const onGone: Crew['onGone'] = (erased) => {
      this.erasures++;
      return Promise.allSettled([...this.#watchers].map(async (watcher) => watcher(erased)));
    };
    try {
      return await work({ home, planner, recorder, onGone });
    } finally {
      this.#planners.delete(planner);
      await planner.terminate();
    }
  }

  #report(error: unknown): void {
    if (this.#stopped || this.#problem === messageOf(error)) return;
    this.#problem = messageOf(error);
    warn(`An erasure is not finished: ${this.#problem}`);
  }
}

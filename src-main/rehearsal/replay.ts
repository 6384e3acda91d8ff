import { readdirSync, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Backtest } from '../contract/rehearsal.ts';
import { INSTALL } from '../home/install.ts';
import { isRehearsalFolder, REHEARSAL_PREFIX, type Home } from '../home/paths.ts';
import { Thread } from '../record/thread.ts';
import type { Replayed } from './replayed.ts';
import type { Replayer } from './replayer.ts';
import type { Contender } from './subjects.ts';

/** Room for a few stretches of items, which would otherwise all be moved to the old generation. */
const YOUNG_GENERATION_MB = 96;
/** Fewer are replayed sooner than another set of plugins starts. */
const EXCHANGES_PER_THREAD = 500;
const MOST_THREADS = 4;

export interface Orders {
  home: Home;
  sides: { contender: Contender; scratch: string }[];
}

export interface Replay {
  home: Home;
  /** Each is given a folder that lasts as long as the replay. */
  contenders: ((scratch: string) => Promise<Contender>)[];
  seqs: number[];
  signal: AbortSignal;
  /** Someone is waiting, so the sessions may be shared out among threads. */
  hurry?: true;
  onReplayed: (replayed: Replayed[]) => void;
}

type Replaying = Thread<Replayer, Replayed[]>;

/** Replays exchanges in threads of their own. When it settles, those threads and their plugins have ended. */
export function replay({ home, contenders, seqs, signal, onReplayed, hurry }: Replay): Promise<Backtest> {
  const wanted = Math.min(seqs.length / EXCHANGES_PER_THREAD, Math.max(2, availableParallelism() / 2), MOST_THREADS);

  const gather = async (threads: Replaying[], sides: Orders['sides']): Promise<Backtest> => {
    const next = contenders[sides.length];
    if (next) {
      return withScratch(home, async (scratch) =>
        gather(threads, [...sides, { contender: await next(scratch), scratch }]),
      );
    }
    signal.throwIfAborted();
    const thread: Replaying = new Thread(
      INSTALL.replayer,
      { home, sides } satisfies Orders,
      onReplayed,
      YOUNG_GENERATION_MB,
    );
    const started = [...threads, thread];
    // Any other plugin may keep state from session to session, and so must see them all.
    const divisible = sides.every(({ contender }) =>
      contender.policy.plugins.every(({ manifest }) => manifest.perItem),
    );
    try {
      if (hurry && divisible && started.length + 1 <= wanted) return await gather(started, []);
      const cancelled = Promise.withResolvers<never>();
      signal.addEventListener('abort', () => cancelled.reject(signal.reason));
      const shares = Promise.all(started.map((each, share) => each.call('replay', [seqs, share, started.length])));
      return await Promise.race([shares.then((found) => thread.call('report', [found])), cancelled.promise]);
    } finally {
      if (!thread.ended) await thread.call('stop', []).finally(() => thread.terminate());
    }
  };
  return gather([], []);
}

export async function withScratch<Result>(home: Home, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(home.root, REHEARSAL_PREFIX));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** What a service that was killed left behind. A plugin may have written recorded text there. */
export function removeScratch({ root }: Home): void {
  for (const name of readdirSync(root))
    if (isRehearsalFolder(name)) rmSync(join(root, name), { recursive: true, force: true });
}

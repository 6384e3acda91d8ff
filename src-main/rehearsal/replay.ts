import { readdirSync, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Backtest } from '../contract/rehearsal.ts';
import { INSTALL } from '../home/install.ts';
import type { Home } from '../home/paths.ts';
import { Thread } from '../record/thread.ts';
import type { Replayed } from './replayed.ts';
import type { Replayer } from './replayer.ts';
import type { Contender } from './subjects.ts';

/** Room for a few stretches of items, which would otherwise all be moved to the old generation. */
const YOUNG_GENERATION_MB = 96;
const SCRATCH_PREFIX = 'rehearsal-';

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
  onReplayed: (replayed: Replayed[]) => void;
}

/** Replays exchanges in a thread of their own. When it settles, that thread and its plugins have ended. */
export function replay({ home, contenders, seqs, signal, onReplayed }: Replay): Promise<Backtest> {
  const gather = async (sides: Orders['sides']): Promise<Backtest> => {
    const next = contenders[sides.length];
    if (next)
      return withScratch(home, async (scratch) => gather([...sides, { contender: await next(scratch), scratch }]));

    signal.throwIfAborted();
    const thread = new Thread<Replayer, Replayed[]>(
      INSTALL.replayer,
      { home, sides } satisfies Orders,
      onReplayed,
      YOUNG_GENERATION_MB,
    );
    const cancelled = Promise.withResolvers<never>();
    signal.addEventListener('abort', () => cancelled.reject(signal.reason));
    try {
      return await Promise.race([thread.call('replay', [seqs]), cancelled.promise]);
    } finally {
      if (!thread.ended) await thread.call('stop', []).finally(() => thread.terminate());
    }
  };
  return gather([]);
}

export async function withScratch<Result>(home: Home, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(home.root, SCRATCH_PREFIX));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
}

/** What a service that was killed left behind. A plugin may have written recorded text there. */
export function removeScratch({ root }: Home): void {
  for (const name of readdirSync(root))
    if (name.startsWith(SCRATCH_PREFIX)) rmSync(join(root, name), { recursive: true, force: true });
}

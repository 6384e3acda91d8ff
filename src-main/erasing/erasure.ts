/** The steps of one erasure. The planner reads, the writer writes in slices, and this passes between them. */

import { setTimeout as sleep } from 'node:timers/promises';
import { plural } from '../contract/amounts.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import type { Intent } from '../record/entries.ts';
import { lowerFlag } from '../record/erasure/flag.ts';
import type { Plan, Planner } from '../record/erasure/planner.ts';
import type { Recorder } from '../record/recorder.ts';
import type { Thread } from '../record/thread.ts';
import { pruneViolationLog } from './violation-log.ts';

/** For exchanges to end, and for readers to let go. */
const PATIENCE_MS = 30_000;
const POLL_MS = 25;
/** No slice comes to more than this. */
const BATCH = 500;

export interface Crew {
  home: Home;
  planner: Thread<Planner>;
  recorder: Recorder;
  /** Called once the record's queries no longer give what was erased, with the `seq` of each exchange that had it. */
  onGone(exchanges: ReadonlySet<number>): Promise<unknown>;
}

/** Gives the number of the tombstone's entry, once the bytes are in no file. */
export async function erase(crew: Crew, { what, exchanges, heirs }: Plan, why: Intent['why']): Promise<number> {
  const { planner, recorder } = crew;
  let inFlight = 0;
  if (!(await eventually(async () => (inFlight = await planner.call('inFlight', [exchanges])) === 0))) {
    const waiting = `It is in ${plural(inFlight, 'exchange')} still under way, so nothing was erased.`;
    throw new GatehouseError('conflict', `${waiting} Stop the agent, or try again when it has its answer.`);
  }
  const entries = await planner.call('entriesOf', [exchanges]);
  const tombstone = await recorder.erase('begin', { why, what, exchanges: exchanges.length, entries });
  await finish(crew, heirs);
  return tombstone;
}

/** Carries out the newest tombstone. Each step can be done twice, so this is also what follows a crash. */
export async function finish(crew: Crew, heirs: number[] = []): Promise<void> {
  const { home, planner, recorder } = crew;
  const outstanding = await planner.call('outstanding', []);
  if (outstanding) {
    const { tombstone, doomed } = outstanding;
    if ('item' in tombstone.what) {
      for (const each of doomed) await recorder.erase('restate', each, await planner.call('restatements', [each]));
    } else {
      await inSlices(doomed, (some) => recorder.erase('eraseExchanges', some));
    }
    await recorder.renewReaders();
    if (doomed.length > 0) await crew.onGone(new Set(doomed.map(({ exchange }) => exchange)));
    await pruneViolationLog(home.violationLog, async (ids) => {
      await recorder.committed();
      return planner.call('erasedAmong', [ids]);
    });

    const { ids, since } = await planner.call('unusedChunks', []);
    await inSlices(ids, (some) => recorder.erase('dropChunks', some, since));
    await untilReleased(() => recorder.query('purgeSearch', tombstone.seq, heirs));
    await recorder.renewReaders();
    while (!(await recorder.erase('shrink')));
    await untilReleased(() => recorder.erase('emptyLog'));
  }
  lowerFlag(home.record);
}

async function inSlices<Each>(all: Each[], slice: (some: Each[]) => Promise<number>): Promise<void> {
  for (let done = 0; done < all.length;) done += await slice(all.slice(done, done + BATCH));
}

async function untilReleased(attempt: () => Promise<boolean>): Promise<void> {
  if (await eventually(attempt)) return;
  throw new GatehouseError(
    'conflict',
    'It is out of the record, but its bytes are still in the files, because something is reading them. Let that verify, export or backtest end, or close that program. Gatehouse then finishes by itself; see `gatehouse storage`.',
  );
}

async function eventually(attempt: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    if (await attempt()) return true;
  }
  return false;
}

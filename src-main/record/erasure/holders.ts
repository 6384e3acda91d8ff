import type { Side } from '../../contract/exchange.ts';
import { streamMayHold } from '../../erasing/spellings.ts';
import type { Wanted } from '../../erasing/wanted.ts';
import type { LongRead } from '../long-read.ts';
import { chunkIdLimit, chunkLists } from './chunk-use.ts';

const UNSEARCHED = -1;

/**
 * The exchanges that hold an item in a message after entry `after`. Each distinct chunk is searched once, however
 * often it was resent, and only a message that is then suspect is read in full.
 */
export function findHolders(record: LongRead, wanted: Wanted, after: number): Set<number> {
  const { db } = record;
  const bytesOf = (id: number): Buffer => record.uncheckedBytes(id);
  const found = new Int32Array(chunkIdLimit(db)).fill(UNSEARCHED);
  const foundIn = (id: number): number =>
    (found[id] ?? UNSEARCHED) === UNSEARCHED ? (found[id] = wanted.probes.foundInChunk(bytesOf(id))) : (found[id] ?? 0);
  const isSuspect = (ids: number[]): boolean => wanted.probes.suffice(ids.reduce((bits, id) => bits | foundIn(id), 0));
  const replyIsSuspect = ([headers = 0, ...ids]: number[]): boolean =>
    isSuspect([headers]) || streamMayHold(Buffer.concat(ids.map(bytesOf)).toString(), wanted.probes);

  const firstEntry = db.prepare<[number], number>('SELECT min(seq) FROM entries WHERE exchange = ?').pluck();
  const holders = new Set<number>();
  for (const { seq, exchange, ids } of chunkLists(db, after)) {
    if (holders.has(exchange)) continue;
    const side: Side = firstEntry.get(exchange) === seq ? 'request' : 'response';
    if (!(side === 'request' ? isSuspect(ids) : replyIsSuspect(ids))) continue;
    const stored = record.exchange(exchange);
    const message = stored?.message(side);
    // What was edited cannot be read, and so cannot be cleared of suspicion.
    if (message === 'edited') holders.add(exchange);
    else if (stored && typeof message === 'object' && wanted.isIn(message, stored.items(side, message)))
      holders.add(exchange);
  }
  return holders;
}

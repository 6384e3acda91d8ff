import type { Fate } from '../contract/trace.ts';
import { intactEntry, type EntryRow } from '../record/chain.ts';
import { decodeIds } from '../record/chunk-format.ts';
import type { RequestEntry, ResponseEntry, Stored } from '../record/entries.ts';
import type { LongRead } from '../record/long-read.ts';
import { fateOf } from './fate.ts';

export interface ReadRequest {
  request: Stored<RequestEntry>;
  /** Of its headers, and then of its body. */
  ids: number[];
  /** It takes the other entries, and matters for few requests. */
  fate(): Fate;
}

/** Reads no more of an exchange than a search of its request needs. `undefined` if it has been erased meanwhile. */
export function readRequest(record: LongRead, exchange: number): ReadRequest | 'damaged' | undefined {
  const response = (): Stored<ResponseEntry> | undefined =>
    record
      .rowsOf(exchange)
      .map(intactEntry)
      .find((entry) => entry?.type === 'response');
  const requestIn = (row: EntryRow | undefined): ReadRequest | undefined => {
    const request = row && intactEntry(row);
    if (!row || request?.type !== 'request') return undefined;
    return { request, ids: decodeIds(row.chunks), fate: () => fateOf(request, response()) };
  };
  // It is the first entry, unless the record was edited.
  const found = requestIn(record.firstRowOf(exchange)) ?? record.rowsOf(exchange).map(requestIn).find(Boolean);
  return found ?? (record.isListed(exchange) ? 'damaged' : undefined);
}

import type { Database } from 'better-sqlite3';
import type { Fate } from '../contract/trace.ts';
import { intactEntry, type EntryRow } from '../record/chain.ts';
import { decodeIds } from '../record/chunk-format.ts';
import type { RequestEntry, Stored } from '../record/entries.ts';
import { fateOf } from './fate.ts';

type Row = Pick<EntryRow, 'json' | 'digest' | 'chunks'>;

export interface ReadRequest {
  request: Stored<RequestEntry>;
  /** Of its headers, and then of its body. */
  ids: number[];
  /** It takes the other entries, and matters for few requests. */
  fate(): Fate;
}

/** Reads no more of an exchange than a search of its request needs. `undefined` if it has been erased meanwhile. */
export function requestReader(db: Database): (exchange: number) => ReadRequest | 'damaged' | undefined {
  const rowsOf = db.prepare<[number], Row>('SELECT json, digest, chunks FROM entries WHERE exchange = ? ORDER BY seq');
  const isListed = db.prepare<[number]>('SELECT 1 FROM exchanges WHERE seq = ?');
  const fate = (request: RequestEntry, exchange: number): Fate => {
    const entries = rowsOf.all(exchange).map(intactEntry);
    return fateOf(
      request,
      entries.find((entry) => entry?.type === 'response'),
    );
  };
  const requestIn = (row: Row | undefined, exchange: number): ReadRequest | undefined => {
    const request = row && intactEntry(row);
    if (!row || request?.type !== 'request') return undefined;
    return { request, ids: decodeIds(row.chunks), fate: () => fate(request, exchange) };
  };
  // It is the first entry, unless the record was edited.
  return (exchange) =>
    requestIn(rowsOf.get(exchange), exchange) ??
    rowsOf
      .all(exchange)
      .map((row) => requestIn(row, exchange))
      .find(Boolean) ??
    (isListed.get(exchange) ? 'damaged' : undefined);
}

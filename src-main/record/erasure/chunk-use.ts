/** Which entries use which chunks. Nothing keeps count while recording, so each question here is one pass over the lists. */

import type { Database } from 'better-sqlite3';
import { lastLink } from '../chain.ts';
import { decodeIds } from '../chunk-format.ts';
import type { Unit } from './units.ts';

const PAGE = 1000;

export interface ChunkList {
  seq: number;
  exchange: number;
  ids: number[];
}

export interface Sharing {
  bytes: number;
  sessions: number;
  /** For each shared chunk, the first exchange that keeps it. */
  heirs: number[];
}

/** What a pass has learnt of the entries up to `upTo`, so that the next need not read them again. */
export interface Use {
  upTo: number;
  /** By chunk. */
  used: Uint8Array;
  /** The entries that were left out, as they were about to be erased. */
  leftOut: number[];
}

/** A page at a time, since a long read would keep the log from being emptied. */
export function* chunkLists(db: Database, after = 0): Generator<ChunkList> {
  const select = db.prepare<[number], { seq: number; exchange: number; chunks: Buffer }>(
    `SELECT seq, exchange, chunks FROM entries WHERE seq > ? AND chunks NOTNULL ORDER BY seq LIMIT ${PAGE}`,
  );
  for (let rows = select.all(after); rows.length > 0; rows = select.all(rows.at(-1)?.seq ?? 0)) {
    for (const { seq, exchange, chunks } of rows) yield { seq, exchange, ids: decodeIds(chunks) };
  }
}

export function chunkIdLimit(db: Database): number {
  return (db.prepare<[], number | null>('SELECT max(id) FROM chunks').pluck().get() ?? 0) + 1;
}

/** The chunks that no entry up to `since` uses. */
export function unusedChunks(db: Database, known?: Use): { ids: number[]; since: number } {
  const used = new Uint8Array(chunkIdLimit(db));
  const since = lastLink(db).seq;
  used.set(known?.used.subarray(0, used.length) ?? []);
  const listOf = db.prepare<[number], Buffer | null>('SELECT chunks FROM entries WHERE seq = ?').pluck();
  for (const seq of known?.leftOut ?? []) for (const id of decodeIds(listOf.get(seq) ?? null)) used[id] = 1;
  for (const { ids } of chunkLists(db, known?.upTo)) for (const id of ids) used[id] = 1;
  const all = db.prepare<[number], number>('SELECT id FROM chunks WHERE id < ?').pluck().all(used.length);
  return { ids: all.filter((id) => !used[id]), since };
}

/** What the bodies of the `doomed` have in common with the rest. */
export function sharing(db: Database, units: readonly Unit[], doomed: readonly Unit[]): Sharing & { use: Use } {
  const [THEIRS, SHARED] = [1, 2];
  // In this order, no entry up to `upTo` can have a chunk beyond the limit.
  const use: Use = { upTo: lastLink(db).seq, used: new Uint8Array(chunkIdLimit(db)), leftOut: [] };
  const { used } = use;
  const state = new Uint8Array(used.length);
  const listsOf = db.prepare<[number], Buffer | null>('SELECT chunks FROM entries WHERE exchange = ?').pluck();
  const leaving = new Set(doomed.flatMap(({ exchanges }) => exchanges));
  for (const exchange of leaving) {
    for (const list of listsOf.all(exchange)) for (const id of decodeIds(list).slice(1)) state[id] = THEIRS;
  }

  const sizeOf = db.prepare<[number], number | null>('SELECT length(data) FROM chunks WHERE id = ?').pluck();
  const [sharers, heirs] = [new Set<number>(), new Set<number>()];
  let bytes = 0;
  for (const { seq, exchange, ids } of chunkLists(db)) {
    if (leaving.has(exchange)) {
      use.leftOut.push(seq);
      continue;
    }
    let shares = false;
    for (const id of ids) {
      used[id] = 1;
      if (state[id]) shares = true;
      if (state[id] !== THEIRS) continue;
      state[id] = SHARED;
      heirs.add(exchange);
      bytes += sizeOf.get(id) ?? 0;
    }
    if (shares) sharers.add(exchange);
  }
  const sessions = units.filter(({ exchanges }) => exchanges.some((each) => sharers.has(each))).length;
  return { bytes, sessions, heirs: [...heirs], use };
}

/** The share of the record that each unit frees, if they go in this order. A chunk goes with the last that uses it. */
export function sharesFreed(db: Database, units: readonly Unit[]): number[] {
  const rankOf = new Map(units.flatMap(({ exchanges }, rank) => exchanges.map((exchange) => [exchange, rank])));
  const lastUser = new Int32Array(chunkIdLimit(db));
  for (const { exchange, ids } of chunkLists(db)) {
    const rank = rankOf.get(exchange) ?? units.length;
    for (const id of ids) lastUser[id] = Math.max(lastUser[id] ?? 0, rank);
  }
  const sizes = (sql: string): Iterable<[number, number]> => db.prepare<[], [number, number]>(sql).raw().iterate();
  const bytes = new Float64Array(units.length + 1);
  const add = (rank = units.length, size = 0): number => (bytes[rank] = (bytes[rank] ?? 0) + size);
  for (const [id, size] of sizes('SELECT id, length(data) FROM chunks')) add(lastUser[id], size);
  const entrySizes = 'SELECT exchange, octet_length(json) + ifnull(length(chunks), 0) FROM entries WHERE json NOTNULL';
  for (const [exchange, size] of sizes(entrySizes)) add(rankOf.get(exchange), size);
  const total = bytes.reduce((sum, size) => sum + size);
  return units.map((_, rank) => (bytes[rank] ?? 0) / total);
}

import type { Database } from 'better-sqlite3';
import type { IndexRow } from './exchange-index.ts';

/** Forwards from `after`, or else backwards from `before`. */
export interface Walk {
  session: string;
  before?: number;
  after?: number;
}

/** A session's exchanges, loaded as they are asked for. No statement stays open in between. */
export function* walkSession<Loaded>(
  { db, load }: { db: Database; load: (index: IndexRow) => Loaded },
  { session, before = Number.MAX_SAFE_INTEGER, after }: Walk,
): Generator<Loaded> {
  const onwards = after === undefined ? 'seq < ? ORDER BY seq DESC' : 'seq > ? ORDER BY seq';
  const seqs = db.prepare<[string, number], number>(`SELECT seq FROM exchanges WHERE session = ? AND ${onwards}`);
  const select = db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ?');
  for (const seq of seqs.pluck().all(session, after ?? before)) {
    const row = select.get(seq);
    if (row) yield load(row);
  }
}

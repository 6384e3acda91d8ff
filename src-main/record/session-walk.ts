import type { Database } from 'better-sqlite3';
import type { IndexRow } from './exchange-index.ts';

/** Forwards from `after`, or else backwards from `before`. */
export interface Walk {
  session: string;
  before?: number;
  after?: number;
}

const ROWS_AT_A_TIME = 200;

/** A session's exchanges, loaded as they are asked for. No statement stays open in between. */
export function* walkSession<Loaded>(
  { db, load }: { db: Database; load: (index: IndexRow) => Loaded },
  { session, before = Number.MAX_SAFE_INTEGER, after }: Walk,
): Generator<Loaded> {
  const onwards = after === undefined ? 'seq < ? ORDER BY seq DESC' : 'seq > ? ORDER BY seq';
  const select = db.prepare<[string, number], IndexRow>(
    `SELECT * FROM exchanges WHERE session = ? AND ${onwards} LIMIT ${ROWS_AT_A_TIME}`,
  );
  for (let cursor: number | undefined = after ?? before; cursor !== undefined;) {
    const rows: IndexRow[] = select.all(session, cursor);
    for (const row of rows) yield load(row);
    cursor = rows[ROWS_AT_A_TIME - 1]?.seq;
  }
}

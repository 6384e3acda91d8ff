import type { Database } from 'better-sqlite3';
import { linkAt, type Link } from './chain.ts';
import type { IndexRow } from './exchange-index.ts';
import type { SearchIndex } from './search-index.ts';
import type { StoredExchange } from './stored-exchange.ts';

const ENTRIES_PER_STEP = 1000;

interface Source {
  db: Database;
  load(index: IndexRow): StoredExchange;
}

/** Indexes the record's next messages for about `budgetMs`. Says whether the index has then caught up. */
export function feedSearch(index: SearchIndex, source: Source, budgetMs: number): boolean {
  const { db } = source;
  const deadline = performance.now() + budgetMs;
  const { progress } = index;
  if (progress && !linkAt(db, progress.seq)?.hash.equals(progress.hash)) index.clear();

  const entries = db
    .prepare<[number, number], Link & { exchange: number }>(
      'SELECT seq, hash, exchange FROM entries WHERE seq > ? AND chunks NOTNULL ORDER BY seq LIMIT ?',
    )
    .all(index.progress?.seq ?? 0, ENTRIES_PER_STEP);
  const rowOf = db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ?');
  let [reached] = entries;
  if (!reached) return true;

  index.advance(() => {
    for (reached of entries) {
      const row = rowOf.get(reached.exchange);
      if (row) addMessage(index, source.load(row), reached);
      if (performance.now() > deadline) break;
    }
    return reached as Link;
  });
  return reached === entries.at(-1) && entries.length < ENTRIES_PER_STEP;
}

function addMessage(index: SearchIndex, stored: StoredExchange, entry: { seq: number; exchange: number }): void {
  const side = stored.rows[0]?.seq === entry.seq ? 'request' : 'response';
  const message = stored.message(side);
  if (typeof message !== 'string') index.add(entry.exchange, side, stored.items(side, message));
}

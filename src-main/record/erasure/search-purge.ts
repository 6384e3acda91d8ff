import type { Database } from 'better-sqlite3';
import { linkAt } from '../chain.ts';
import type { IndexRow } from '../exchange-index.ts';
import type { SearchIndex } from '../search-index.ts';
import type { StoredExchange } from '../stored-exchange.ts';

/** Takes out of the search index what the erasure under `tombstone` took out of the record. Says whether it is gone. */
export function purgeSearch(
  index: SearchIndex,
  { db, load }: { db: Database; load: (index: IndexRow) => StoredExchange },
  tombstone: number,
  heirs: readonly number[],
): boolean {
  const { progress } = index;
  if (progress) {
    // Restated exchanges lie wholly after the tombstone, and the index reads on from there.
    const untouched = db.prepare<[number], number>(
      'SELECT DISTINCT exchange FROM entries WHERE exchange NOTNULL AND seq < ?',
    );
    index.keepOnly(untouched.pluck().all(tombstone), () => {
      const rowOf = db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ?');
      for (const row of heirs.flatMap((exchange) => rowOf.get(exchange) ?? [])) {
        const stored = load(row);
        const message = stored.message('request');
        if (typeof message !== 'string') index.add(row.seq, 'request', stored.items('request', message));
      }
      return (progress.seq > tombstone && linkAt(db, tombstone)) || progress;
    });
  }
  return index.rewrite();
}

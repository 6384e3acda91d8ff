import { isDeepStrictEqual } from 'node:util';
import type { Database, Statement } from 'better-sqlite3';
import type { ExchangeEntry } from './entries.ts';
import { indexRow, type IndexRow } from './exchange-index.ts';
import { summarize } from './summary.ts';

/** Builds each index row again from the entries, since an edited one could hide an exchange from a filter. */
export class IndexCheck {
  readonly #db: Database;
  readonly #stored: Statement<[number], IndexRow>;
  readonly #open = new Map<number, ExchangeEntry[]>();
  #exchanges = 0;

  constructor(db: Database) {
    this.#db = db;
    this.#stored = db.prepare('SELECT * FROM exchanges WHERE seq = ?');
  }

  take(entry: ExchangeEntry): string | undefined {
    if (entry.type === 'request') this.#exchanges++;
    const entries = [...(this.#open.get(entry.exchange) ?? []), entry];
    const row = entries.some(({ type }) => type === 'response') ? rowOf(entries) : undefined;
    if (row && !row.unfinished) {
      this.#open.delete(entry.exchange);
      return this.#compare(row);
    }
    this.#open.set(entry.exchange, entries);
    return undefined;
  }

  finish(): string | undefined {
    const rows = this.#db.prepare<[], number>('SELECT count(*) FROM exchanges').pluck().get();
    const problem = [...this.#open.values()].map((entries) => this.#compare(rowOf(entries))).find(Boolean);
    return problem ?? (rows === this.#exchanges ? undefined : 'the index lists an exchange that no entry records');
  }

  #compare(row: IndexRow | undefined): string | undefined {
    if (!row || isDeepStrictEqual(this.#stored.get(row.seq), row)) return undefined;
    return `the index row of exchange ${row.id} was edited or removed`;
  }
}

function rowOf(entries: ExchangeEntry[]): IndexRow | undefined {
  const summary = summarize(entries);
  return summary && indexRow(summary);
}

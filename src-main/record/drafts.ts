import type { Database, Statement } from 'better-sqlite3';
import type { HeaderPairs } from '../contract/exchange.ts';
import type { Message, ResponseEntry } from './entries.ts';

export interface Draft {
  entry: ResponseEntry;
  message: Message;
}

interface DraftRow {
  json: string;
  wire: Uint8Array;
  decoded: Uint8Array | null;
}

/**
 * Replies that are committed, but not yet chunked and chained. An agent waits for the commit, and one plain
 * insert is the quickest there is. The entry replaces its draft a moment later, or after a crash is made from it.
 */
export class Drafts {
  readonly #db: Database;
  readonly #insert: Statement<[number, string, Uint8Array, Uint8Array | null]>;
  readonly #delete: Statement<[number]>;

  constructor(db: Database) {
    this.#db = db;
    this.#insert = db.prepare('INSERT INTO drafts VALUES (?, ?, ?, ?)');
    this.#delete = db.prepare('DELETE FROM drafts WHERE exchange = ?');
  }

  put({ entry, message: { headers, wire, decoded } }: Draft): void {
    const json = JSON.stringify({ entry, headers, undecoded: decoded === null });
    this.#insert.run(entry.exchange, json, wire, decoded ?? null);
  }

  get(exchange: number): Draft | undefined {
    const row = this.#db.prepare<[number], DraftRow>('SELECT * FROM drafts WHERE exchange = ?').get(exchange);
    if (!row) return undefined;
    const { entry, headers, undecoded } = JSON.parse(row.json) as {
      entry: ResponseEntry;
      headers: HeaderPairs;
      undecoded: boolean;
    };
    return { entry, message: { headers, wire: row.wire, decoded: undecoded ? null : (row.decoded ?? undefined) } };
  }

  drop(exchange: number): void {
    this.#delete.run(exchange);
  }
}

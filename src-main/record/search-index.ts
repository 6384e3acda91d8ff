import { join } from 'node:path';
import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import type { Item, Side } from '../contract/exchange.ts';

const FORMAT_VERSION = 1;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE) STRICT;
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, content = '', contentless_delete = 1);
  CREATE TABLE IF NOT EXISTS mentions (text INTEGER, exchange INTEGER, PRIMARY KEY (text, exchange)) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY CHECK (id = 1), seq INTEGER NOT NULL, hash BLOB NOT NULL);
`;

const FROM_THE_MODEL = new Set(['assistant_message', 'tool_call', 'thinking', 'server_tool_use']);

export interface Progress {
  seq: number;
  hash: Buffer;
}

/**
 * Full-text search. Each distinct text is indexed once, and a search finds the exchanges that brought it in,
 * not every later one that resent it. The file follows from the record, and can be deleted at any time.
 */
export class SearchIndex {
  readonly #db: Database;
  readonly #findText: Statement<[string], number>;
  readonly #addText: Statement<[string]>;
  readonly #addWords: Statement<[bigint, string]>;
  readonly #addMention: Statement<[number, number]>;
  /** Spares a look-up for each resent item while catching up. */
  readonly #ids = new Map<string, number>();

  constructor(folder: string) {
    this.#db = new Sqlite(join(folder, `search-${FORMAT_VERSION}.db`)).exec(SCHEMA);
    this.#findText = this.#db.prepare<[string], number>('SELECT id FROM texts WHERE digest = ?').pluck();
    this.#addText = this.#db.prepare('INSERT INTO texts (digest) VALUES (?)');
    this.#addWords = this.#db.prepare('INSERT INTO words (rowid, text) VALUES (?, ?)');
    this.#addMention = this.#db.prepare('INSERT OR IGNORE INTO mentions VALUES (?, ?)');
  }

  /** The last entry that was indexed. */
  get progress(): Progress | undefined {
    return this.#db.prepare<[], Progress>('SELECT seq, hash FROM progress').get();
  }

  /** Runs `addAll`, which calls `add`, as one step that ends at `progress`. */
  advance(progress: Progress, addAll: () => void): void {
    try {
      this.#db.transaction(() => {
        addAll();
        this.#db.prepare('INSERT OR REPLACE INTO progress VALUES (1, :seq, :hash)').run(progress);
      })();
    } finally {
      this.#ids.clear();
    }
  }

  add(exchange: number, side: Side, items: readonly Item[]): void {
    const history = side === 'request' ? items.findLastIndex(({ kind }) => FROM_THE_MODEL.has(kind)) : -1;
    items.forEach(({ digest, text, kind }, position) => {
      let id = this.#ids.get(digest) ?? this.#findText.get(digest);
      const firstSeen = id === undefined;
      if (id === undefined) {
        id = Number(this.#addText.run(digest).lastInsertRowid);
        // In a call's JSON, the "n" of a line break would run into the next word.
        this.#addWords.run(BigInt(id), kind === 'tool_call' ? text.replace(/\\[\\nrt]/g, ' ') : text);
      }
      this.#ids.set(digest, id);
      if (firstSeen || position > history) this.#addMention.run(id, exchange);
    });
  }

  clear(): void {
    this.#db.exec('DELETE FROM words; DELETE FROM texts; DELETE FROM mentions; DELETE FROM progress');
  }

  /** Whole words in this order, the last of which may be only begun. */
  search(phrase: string): number[] {
    return this.#db
      .prepare<[string], number>('SELECT DISTINCT exchange FROM mentions WHERE text IN (SELECT rowid FROM words(?))')
      .pluck()
      .all(`"${phrase.replace(/["\0]/g, ' ')}"*`);
  }
}

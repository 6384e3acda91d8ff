import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import type { Item, Side } from '../contract/exchange.ts';

const FORMAT_VERSION = 1;
const FEW_MENTIONS = 20_000;

const SCHEMA = `
  PRAGMA page_size = 1024;
  PRAGMA auto_vacuum = FULL;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA wal_autocheckpoint = 8000;
  PRAGMA cache_size = -16000;
  CREATE TABLE IF NOT EXISTS texts (digest BLOB PRIMARY KEY, id INTEGER NOT NULL) WITHOUT ROWID;
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, content = '', contentless_delete = 1);
  CREATE TABLE IF NOT EXISTS mentions (text INTEGER, exchange INTEGER, PRIMARY KEY (text, exchange)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS mentions_by_exchange ON mentions (exchange);
  CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY CHECK (id = 1), seq INTEGER NOT NULL, hash BLOB NOT NULL);
`;

const fileIn = (folder: string): string => join(folder, `search-${FORMAT_VERSION}.db`);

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
  readonly #findText: Statement<[Buffer], number>;
  readonly #addText: Statement<[Buffer, number]>;
  readonly #addWords: Statement<[string]>;
  readonly #addMention: Statement<[number, number]>;
  /** Spares a look-up for each resent item. */
  readonly #ids = new LRUCache<string, number>({ max: 20_000 });

  constructor(folder: string) {
    this.#db = new Sqlite(fileIn(folder));
    try {
      this.#db.exec(SCHEMA);
      this.#findText = this.#db.prepare<[Buffer], number>('SELECT id FROM texts WHERE digest = ?').pluck();
      this.#addText = this.#db.prepare('INSERT INTO texts VALUES (?, ?)');
      this.#addWords = this.#db.prepare('INSERT INTO words (text) VALUES (?)');
      this.#addMention = this.#db.prepare('INSERT OR IGNORE INTO mentions VALUES (?, ?)');
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  /** Deletes an index that is damaged, and says whether it was. `opened` is absent if it could not even be opened. */
  static discardIfDamaged(folder: string, opened: SearchIndex | undefined): boolean {
    if (opened && opened.#isSound()) return false;
    if (opened) opened.#db.close();
    for (const ending of ['-wal', '-shm', '']) rmSync(fileIn(folder) + ending, { force: true });
    return true;
  }

  /** The last entry that was indexed. */
  get progress(): Progress | undefined {
    return this.#db.prepare<[], Progress>('SELECT seq, hash FROM progress').get();
  }

  /** Runs `addSome`, which calls `add` and says how far it came, as one step. */
  advance(addSome: () => Progress): void {
    try {
      this.#db.transaction(() => {
        const { seq, hash } = addSome();
        this.#db.prepare('INSERT OR REPLACE INTO progress VALUES (1, ?, ?)').run(seq, hash);
      })();
    } catch (error) {
      this.#ids.clear();
      throw error;
    }
  }

  add(exchange: number, side: Side, items: readonly Item[]): void {
    const history = side === 'request' ? items.findLastIndex(({ kind }) => FROM_THE_MODEL.has(kind)) : -1;
    items.forEach((item, position) => {
      const known = this.#idOf(item.digest);
      if (known === undefined || position > history) this.#addMention.run(known ?? this.#index(item), exchange);
    });
  }

  /** Gives the log's room back to the disk. */
  tidy(): void {
    this.#db.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Drops the texts that none of these exchanges brought in, and then goes on as `advance` does, in one step. */
  keepOnly(exchanges: readonly number[], addSome: () => Progress): void {
    this.#ids.clear();
    this.advance(() => {
      const others = 'DELETE FROM mentions WHERE exchange NOT IN (SELECT value FROM json_each(?))';
      this.#db.prepare(others).run(JSON.stringify(exchanges));
      this.#db
        .exec(`DELETE FROM words WHERE rowid IN (SELECT id FROM texts WHERE id NOT IN (SELECT text FROM mentions));
        DELETE FROM texts WHERE id NOT IN (SELECT text FROM mentions)`);
      return addSome();
    });
  }

  /** A dropped text's words stay in the file until it is written anew. Says whether the log could be emptied too. */
  rewrite(): boolean {
    this.#db.exec(`INSERT INTO words (words) VALUES ('optimize'); VACUUM`);
    return this.#db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  }

  clear(): void {
    this.#ids.clear();
    this.#db.exec(`INSERT INTO words (words) VALUES ('delete-all');
      DELETE FROM texts; DELETE FROM mentions; DELETE FROM progress`);
  }

  /** Whole words in this order, the last of which may be only begun. An exchange can be named more than once. */
  search(phrase: string, after = 0, before = Number.MAX_SAFE_INTEGER): number[] {
    const inRange = 'exchange > :after AND exchange < :before';
    // Within a stretch of the record, few of a common word's texts are worth looking up.
    const narrowed = this.#fewBetween(after, before)
      ? `+words.rowid IN (SELECT text FROM mentions WHERE ${inRange}) AND`
      : '';
    const found = this.#db
      .prepare<[object], string>(
        `SELECT json_group_array(exchange) FROM words(:words) CROSS JOIN mentions ON mentions.text = words.rowid
         WHERE ${narrowed} ${inRange}`,
      )
      .pluck()
      .get({ words: `"${phrase.replace(/["\0]/g, ' ')}"*`, after, before });
    return JSON.parse(found ?? '[]') as number[];
  }

  #fewBetween(after: number, before: number): boolean {
    const select = `SELECT 1 FROM mentions WHERE exchange > ? AND exchange < ? LIMIT 1 OFFSET ${FEW_MENTIONS}`;
    return this.#db.prepare(select).get(after, before) === undefined;
  }

  #isSound(): boolean {
    try {
      return this.#db.pragma('integrity_check(1)', { simple: true }) === 'ok';
    } catch {
      return false;
    }
  }

  #idOf(digest: string): number | undefined {
    const recent = this.#ids.get(digest);
    if (recent !== undefined) return recent;
    const stored = this.#findText.get(keyOf(digest));
    if (stored !== undefined) this.#ids.set(digest, stored);
    return stored;
  }

  #index({ digest, kind, text }: Item): number {
    // In a call's JSON, the "n" of a line break would run into the next word.
    const words = kind === 'tool_call' ? text.replace(/\\[\\nrt]/g, ' ') : text;
    const id = Number(this.#addWords.run(words).lastInsertRowid);
    this.#addText.run(keyOf(digest), id);
    this.#ids.set(digest, id);
    return id;
  }
}

/** Half of a digest tells texts apart as well, in a quarter of the room that its spelling takes. */
function keyOf(digest: string): Buffer {
  return Buffer.from(digest.slice(-32), 'hex');
}

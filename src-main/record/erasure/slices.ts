import type { KeyObject } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import { intactEntry, lastLink, type EntryRow } from '../chain.ts';
import { isAboutExchange, type Intent, type Restatement, type Write } from '../entries.ts';
import { indexRow } from '../exchange-index.ts';
import type { MessageWriter } from '../message-writer.ts';
import { summarize } from '../summary.ts';
import { signTombstone } from '../tombstone.ts';
import { chunkLists } from './chunk-use.ts';
import { raiseFlag } from './flag.ts';

const SLICE_MS = 8;
const PAGES_PER_SLICE = 400;

/** An exchange, with those of its entries that a tombstone names. */
export interface Doomed {
  exchange: number;
  seqs: number[];
}

interface Books {
  db: Database;
  folder: string;
  key: KeyObject;
  messages: MessageWriter;
  append(writes: readonly Write[]): void;
  checkpoint(): void;
}

/** The writer's part in an erasure. Replies wait for this thread, so each step is short, and the record verifies after it. */
export class Slices {
  readonly #books: Books;
  /** The chunks of entries that came after the search for unused ones. */
  #recent = { since: -1, upTo: -1, ids: new Set<number>() };

  constructor(books: Books) {
    this.#books = books;
  }

  /** Gives the number of the tombstone's entry. */
  begin(intent: Intent): number {
    const { db, folder, key } = this.#books;
    raiseFlag(folder);
    this.#books.append([{ entry: signTombstone(key, lastLink(db), intent) }]);
    this.#books.checkpoint();
    return lastLink(db).seq;
  }

  /** Says how many it came to. */
  eraseExchanges(doomed: Doomed[]): number {
    return this.#slice(doomed, (each) => this.#erase(each));
  }

  /** Erases an exchange's entries, and in the same commit enters what is left of them. */
  restate(doomed: Doomed, restatements: Restatement[]): void {
    this.#slice([doomed], () => {
      this.#erase(doomed);
      this.#books.append(restatements.map((each) => this.#toWrite(each)));
    });
  }

  /** `ids` were unused as of entry `since`. Says how many it came to. */
  dropChunks(ids: number[], since: number): number {
    const { db, messages } = this.#books;
    if (this.#recent.since !== since) this.#recent = { since, upTo: since, ids: new Set() };
    for (const { seq, ids: used } of chunkLists(db, this.#recent.upTo)) {
      for (const id of used) this.#recent.ids.add(id);
      this.#recent.upTo = seq;
    }
    messages.forget();
    const newest = db.prepare('SELECT max(id) FROM chunks').pluck().get();
    const drop = db.prepare('DELETE FROM chunks WHERE id = ?');
    // The newest keeps its row, or its id would be given out again. Without its digest, the same bytes are stored anew.
    const empty = db.prepare('UPDATE chunks SET data = NULL, packed = 0, digest = randomblob(32) WHERE id = ?');
    return this.#slice(ids, (id) => this.#recent.ids.has(id) || (id === newest ? empty : drop).run(id));
  }

  /** Gives some free pages back to the disk. Says whether that was the last of them. */
  shrink(): boolean {
    const { db } = this.#books;
    const free = (): number => Number(db.pragma('freelist_count', { simple: true }));
    const before = free();
    db.exec(`PRAGMA incremental_vacuum(${PAGES_PER_SLICE}); PRAGMA wal_checkpoint(PASSIVE)`);
    return before - free() < PAGES_PER_SLICE;
  }

  /** The log still has the old pages. Says whether it could be emptied, which a reader prevents. */
  emptyLog(): boolean {
    const { db } = this.#books;
    const patience = Number(db.pragma('busy_timeout', { simple: true }));
    db.pragma('busy_timeout = 0');
    const held = db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0;
    db.pragma(`busy_timeout = ${patience}`);
    return !held;
  }

  #slice<Each>(all: readonly Each[], work: (each: Each) => unknown): number {
    const { db } = this.#books;
    const deadline = performance.now() + SLICE_MS;
    let done = 0;
    db.transaction(() => {
      for (const each of all) {
        work(each);
        done++;
        if (performance.now() > deadline) break;
      }
    }).immediate();
    db.pragma('wal_checkpoint(PASSIVE)');
    return done;
  }

  #erase({ exchange, seqs }: Doomed): void {
    const { db } = this.#books;
    // An update would leave each page nearly empty. Only a deletion makes SQLite merge them.
    const take = db.prepare<[number], EntryRow>('DELETE FROM entries WHERE seq = ? RETURNING *');
    const leave = db.prepare('INSERT INTO entries (seq, digest, hash) VALUES (?, ?, ?)');
    const rows = seqs.flatMap((seq) => take.all(seq));
    for (const { seq, digest, hash } of rows) leave.run(seq, digest, hash);
    const [index] = db.prepare('DELETE FROM exchanges WHERE seq = ? RETURNING *').all(exchange);

    // Erasing must not launder an edit, such as a date that was moved back so that retention would take it.
    const entries = rows.flatMap((row) => intactEntry(row) ?? []).filter(isAboutExchange);
    const summary = summarize(entries);
    if (entries.length === rows.length && isDeepStrictEqual(index, summary && indexRow(summary))) return;
    const found = `the exchange of entry ${seqs[0]} had been edited before it was erased`;
    this.#books.append([{ entry: { type: 'damage', found } }]);
  }

  #toWrite({ entry, kept, remains }: Restatement): Write {
    if (!remains) return { entry, stored: kept };
    const { message, chunks } = this.#books.messages.write(remains.message);
    return { entry, stored: { message: { ...message, erased: remains.erased }, chunks } };
  }
}

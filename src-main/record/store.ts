import type { KeyObject } from 'node:crypto';
import type { Database, Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { sha256 } from '../signing/digest.ts';
import { publicKeyOf, signBytes } from '../signing/signatures.ts';
import {
  checkpointBytes,
  headProblem,
  intactEntry,
  lastLink,
  nextLink,
  readHead,
  witnessedAct,
  writeHead,
  type EntryRow,
  type Head,
  type Link,
} from './chain.ts';
import { limitLog, openForWriting } from './database.ts';
import type { Draft } from './drafts.ts';
import { isAboutExchange, type ExchangeEntry, type Stored, type Write } from './entries.ts';
import { Slices } from './erasure/slices.ts';
import { indexRow, PUT_INDEX_ROW, type IndexRow } from './exchange-index.ts';
import { MessageWriter } from './message-writer.ts';
import { closingWrites } from './recovery.ts';
import { summarize } from './summary.ts';

/** Keeps the log well under a megabyte. SQLite's own 4 MB is several times a long session's whole record. */
const RESPONSES_PER_FLUSH = 4;
const RESPONSES_WHEN_BUSY = 8;
/** A flush waits for the disk twice, which must not set the pace under load. */
const LEAST_MS_BETWEEN_FLUSHES = 200;

/** The one writer of a record. After any error it is closed, because what it remembers may have been rolled back. */
export class Store {
  /** The newest act that the record had seen when it was opened, and since. */
  act: Head['act'];
  readonly slices: Slices;
  readonly #folder: string;
  readonly #key: KeyObject;
  readonly #db: Database;
  readonly #messages: MessageWriter;
  readonly #insertEntry: Statement<[Omit<EntryRow, 'chunks'> & { chunks: Uint8Array | null }]>;
  readonly #entriesOf: Statement<[number], EntryRow>;
  readonly #putIndexRow: Statement<[IndexRow]>;
  readonly #appendAll: (writes: Iterable<Write>) => void;
  /** The entries of unfinished exchanges, so that their next one need not read them back. */
  readonly #open = new LRUCache<number, ExchangeEntry[]>({ max: 1000 });
  #last: Link;
  #unflushed = 0;
  #flushedAt = 0;

  private constructor(db: Database, folder: string, key: KeyObject) {
    this.#db = db;
    this.#folder = folder;
    this.#key = key;
    this.#messages = new MessageWriter(db);
    this.#insertEntry = db.prepare('INSERT INTO entries VALUES (:seq, :exchange, :digest, :hash, :json, :chunks)');
    this.#entriesOf = db.prepare('SELECT json, digest FROM entries WHERE exchange = ? ORDER BY seq');
    this.#putIndexRow = db.prepare(PUT_INDEX_ROW);
    const transaction = db.transaction((writes: Iterable<Write>) => {
      for (const write of writes) this.#append(write);
    });
    this.#appendAll = (writes): void => transaction.immediate(writes);
    this.#last = lastLink(db);
    const appendForErasure = (writes: Iterable<Write>): void => {
      this.#open.clear();
      this.#appendAll(writes);
    };
    const books = { db, folder, key, messages: this.#messages, append: appendForErasure };
    this.slices = new Slices({ ...books, checkpoint: (): void => this.checkpoint() });

    const head = readHead(folder, publicKeyOf(key));
    this.act = witnessedAct(head, db);
    // The next head would cover this up, so the chain itself takes note.
    const found = headProblem(head, db);
    if (found !== undefined) this.append([{ entry: { type: 'damage', found } }]);
    if (found !== undefined || head === 'missing') this.checkpoint();
  }

  static open(folder: string, key: KeyObject): Store {
    const db = openForWriting(folder);
    try {
      return new Store(db, folder, key);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  get lastExchange(): number {
    return this.#db.prepare<[], number | null>('SELECT max(seq) FROM exchanges').pluck().get() ?? 0;
  }

  hasGapFrom(time: string): boolean {
    const select = 'SELECT 1 FROM entries WHERE exchange IS NULL AND instr(json, ?)';
    return this.#db.prepare(select).get(`"type":"gap","from":"${time}"`) !== undefined;
  }

  /** All or none. */
  append(writes: Iterable<Write>): void {
    this.#appendAll(writes);
  }

  get isFlushDue(): boolean {
    return this.#unflushed >= RESPONSES_PER_FLUSH && performance.now() - this.#flushedAt >= LEAST_MS_BETWEEN_FLUSHES;
  }

  flush(): void {
    limitLog(this.#db, this.#unflushed >= RESPONSES_WHEN_BUSY ? 'busy' : 'quiet');
    this.#db.pragma('wal_checkpoint(PASSIVE)');
    this.#unflushed = 0;
    this.#flushedAt = performance.now();
  }

  /** Signs the chain as it stands. The head follows the flush to disk, so that it never runs ahead of the entries. */
  checkpoint(): void {
    const { seq, hash } = this.#last;
    const signature = signBytes(this.#key, checkpointBytes(this.#last));
    if (seq > 0) this.#db.prepare('INSERT OR IGNORE INTO checkpoints VALUES (?, ?)').run(seq, signature);
    this.flush();
    writeHead(this.#folder, this.#key, { seq, hash: hash.toString('hex'), act: this.act });
  }

  /** Closes the books on exchanges that were in flight, or still being judged, when their service ended. */
  markInterrupted(drafts: ReadonlyMap<number, Draft>): void {
    const unfinished = this.#db.prepare<[], number>('SELECT seq FROM exchanges WHERE unfinished').pluck().all();
    const writes = unfinished.flatMap((exchange) =>
      closingWrites(this.#exchangeEntries(exchange), drafts.get(exchange)),
    );
    if (writes.length === 0) return;
    this.append(writes);
    this.checkpoint();
  }

  close(): void {
    this.#db.close();
  }

  #append({ entry, message, stored: given }: Write): void {
    const stored = message ? this.#messages.write(message) : given;
    const json = JSON.stringify({
      ...entry,
      written: new Date().toISOString(),
      message: stored?.message,
    } satisfies Stored);
    const digest = sha256(json);
    const earlier = isAboutExchange(entry) && entry.type !== 'request' ? this.#exchangeEntries(entry.exchange) : [];
    this.#last = nextLink(this.#last, digest);
    const exchange = isAboutExchange(entry) ? entry.exchange : null;
    this.#insertEntry.run({ ...this.#last, exchange, digest, json, chunks: stored?.chunks ?? null });

    if (entry.type === 'response') this.#unflushed++;
    if (entry.type === 'act') this.act = { seq: entry.seq, hash: entry.hash };
    if (isAboutExchange(entry)) this.#index(entry, [...earlier, entry]);
  }

  #index({ type, exchange }: ExchangeEntry, entries: ExchangeEntry[]): void {
    const summary = summarize(entries);
    const row = summary && indexRow(summary);
    if (row) this.#putIndexRow.run(row);
    // One that an erasure has cleared away stays out, since it may be about to go.
    if (row?.unfinished && (type === 'request' || this.#open.has(exchange))) this.#open.set(exchange, entries);
    else this.#open.delete(exchange);
  }

  #exchangeEntries(exchange: number): ExchangeEntry[] {
    const open = this.#open.get(exchange);
    if (open) return open;
    return this.#entriesOf
      .all(exchange)
      .flatMap((row) => intactEntry(row) ?? [])
      .filter(isAboutExchange);
  }
}

import type { KeyObject } from 'node:crypto';
import type { Database, Statement } from 'better-sqlite3';
import type { Verdict } from '../contract/exchange.ts';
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
import { openForWriting } from './database.ts';
import { bareResponse, isAboutExchange, type Entry, type ExchangeEntry, type Stored } from './entries.ts';
import { indexRow, PUT_INDEX_ROW, type IndexRow } from './exchange-index.ts';
import { MessageWriter, type Message } from './message-writer.ts';
import { summarize } from './summary.ts';

export interface Write {
  entry: Entry;
  message?: Message | undefined;
}

/** The one writer of a record. After any error it is closed, because what it remembers may have been rolled back. */
export class Store {
  /** The newest act that the record had seen when it was opened, and since. */
  act: Head['act'];
  readonly #folder: string;
  readonly #key: KeyObject;
  readonly #db: Database;
  readonly #messages: MessageWriter;
  readonly #insertEntry: Statement<[EntryRow]>;
  readonly #entriesOf: Statement<[number], EntryRow>;
  readonly #putIndexRow: Statement<[IndexRow]>;
  readonly #appendAll: (writes: readonly Write[]) => void;
  #last: Link;

  private constructor(db: Database, folder: string, key: KeyObject) {
    this.#db = db;
    this.#folder = folder;
    this.#key = key;
    this.#messages = new MessageWriter(db);
    this.#insertEntry = db.prepare('INSERT INTO entries VALUES (:seq, :exchange, :digest, :hash, :json, :chunks)');
    this.#entriesOf = db.prepare('SELECT json, digest FROM entries WHERE exchange = ? ORDER BY seq');
    this.#putIndexRow = db.prepare(PUT_INDEX_ROW);
    const transaction = db.transaction((writes: readonly Write[]) => writes.forEach((write) => this.#append(write)));
    this.#appendAll = (writes): void => transaction.immediate(writes);
    this.#last = lastLink(db);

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

  /** All or none. */
  append(writes: readonly Write[]): void {
    this.#appendAll(writes);
  }

  /** Signs the chain as it stands. The head follows the flush to disk, so that it never runs ahead of the entries. */
  checkpoint(): void {
    const { seq, hash } = this.#last;
    const signature = signBytes(this.#key, checkpointBytes(this.#last));
    if (seq > 0) this.#db.prepare('INSERT OR IGNORE INTO checkpoints VALUES (?, ?)').run(seq, signature);
    this.#db.pragma('wal_checkpoint(PASSIVE)');
    writeHead(this.#folder, this.#key, { seq, hash: hash.toString('hex'), act: this.act });
  }

  /** Closes the books on exchanges that were in flight, or still being judged, when their service ended. */
  markInterrupted(): void {
    const unfinished = this.#db.prepare<[], number>('SELECT seq FROM exchanges WHERE unfinished').pluck().all();
    const entries = unfinished.flatMap((exchange): Entry[] => {
      const summary = summarize(this.#exchangeEntries(exchange));
      if (!summary) return [];
      const reason = 'Gatehouse stopped before the plugin answered';
      const verdicts = summary.awaiting.map((seat): Verdict => ({
        ...seat,
        decision: 'error',
        reason,
        findings: [],
        ms: 0,
      }));
      if (summary.outcome !== 'pending') return [{ type: 'verdicts', exchange, verdicts, awaiting: [] }];
      return [
        { ...bareResponse(exchange, 'interrupted'), problem: 'Gatehouse stopped during this exchange.', verdicts },
      ];
    });
    if (entries.length === 0) return;
    this.append(entries.map((entry) => ({ entry })));
    this.checkpoint();
  }

  close(): void {
    this.#db.close();
  }

  #append({ entry, message }: Write): void {
    const stored = message && this.#messages.write(message);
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

    if (entry.type === 'act') this.act = { seq: entry.seq, hash: entry.hash };
    const summary = isAboutExchange(entry) ? summarize([...earlier, entry]) : undefined;
    if (summary) this.#putIndexRow.run(indexRow(summary));
  }

  #exchangeEntries(exchange: number): ExchangeEntry[] {
    return this.#entriesOf
      .all(exchange)
      .flatMap((row) => intactEntry(row) ?? [])
      .filter(isAboutExchange);
  }
}

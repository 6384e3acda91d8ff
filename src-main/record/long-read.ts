import type { Database, Statement } from 'better-sqlite3';
import type { Home } from '../home/paths.ts';
import { intactEntry, type EntryRow } from './chain.ts';
import { CHUNK_COLUMNS, decodeIds, unpack, type ChunkRow } from './chunk-format.ts';
import { openForReading } from './database.ts';
import type { Stored } from './entries.ts';
import type { IndexRow } from './exchange-index.ts';
import { intactBytes, MessageReader, type Chunk } from './message-reader.ts';
import { StoredExchange } from './stored-exchange.ts';

/** For work that reads much of the record. It keeps no transaction open, which would let the writer's log grow. */
export class LongRead {
  readonly db: Database;
  readonly #messages: MessageReader;
  readonly #indexRow: Statement<[number], IndexRow>;
  readonly #entries: Statement<[number], EntryRow>;
  readonly #replyLists: Statement<[number], Buffer>;
  readonly #chunk: Statement<[number], ChunkRow>;
  readonly #data: Statement<[number], Pick<ChunkRow, 'packed' | 'data'>>;

  constructor(home: Home) {
    this.db = openForReading(home.record);
    this.#messages = new MessageReader(this.db);
    this.#indexRow = this.db.prepare('SELECT * FROM exchanges WHERE seq = ?');
    this.#entries = this.db.prepare('SELECT * FROM entries WHERE exchange = ? ORDER BY seq');
    const replyLists = `SELECT chunks FROM entries
      WHERE exchange = ? AND chunks NOTNULL AND json NOT GLOB '{"type":"request",*'`;
    this.#replyLists = this.db.prepare<[number], Buffer>(replyLists).pluck();
    this.#chunk = this.db.prepare(`SELECT ${CHUNK_COLUMNS} FROM chunks WHERE id = ?`);
    this.#data = this.db.prepare('SELECT packed, data FROM chunks WHERE id = ?');
  }

  /** The `seq` of every exchange, oldest first. */
  exchanges(): number[] {
    return this.db.prepare<[], number>('SELECT seq FROM exchanges ORDER BY seq').pluck().all();
  }

  /** As its first `entries` tell of it. `undefined` if it has been erased meanwhile. */
  exchange(seq: number, entries = Infinity): StoredExchange | undefined {
    const index = this.#indexRow.get(seq);
    return index && new StoredExchange(index, this.rowsOf(seq).slice(0, entries), this.#messages);
  }

  /** `undefined` when it is missing or was edited. An erasure takes only chunks that no entry uses. */
  chunk(id: number): Chunk | undefined {
    const row = this.#chunk.get(id);
    const bytes = row && intactBytes(row);
    return bytes && { digest: row.digest, bytes };
  }

  isListed(seq: number): boolean {
    return this.#indexRow.get(seq) !== undefined;
  }

  rowsOf(exchange: number): EntryRow[] {
    return this.#entries.all(exchange);
  }

  firstRowOf(exchange: number): EntryRow | undefined {
    return this.#entries.get(exchange);
  }

  /** The chunks of each of its messages but the request, with no check of their entries. */
  replyChunks(exchange: number): number[][] {
    return this.#replyLists.all(exchange).map(decodeIds);
  }

  /** For a quick look that only decides what to read in earnest. Empty when the chunk is missing or cannot be unpacked. */
  uncheckedBytes(id: number): Buffer {
    const row = this.#data.get(id);
    return (row && unpack(row)) ?? Buffer.alloc(0);
  }

  /** The entries that are about no exchange, oldest first. */
  notices(): { seq: number; entry: Stored }[] {
    const rows = this.db
      .prepare<[], EntryRow>('SELECT * FROM entries WHERE exchange IS NULL AND json NOTNULL ORDER BY seq')
      .all();
    return rows.flatMap((row) => {
      const entry = intactEntry(row);
      return entry ? [{ seq: row.seq, entry }] : [];
    });
  }
}

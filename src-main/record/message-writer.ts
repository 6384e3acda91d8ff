import type { Database, Statement } from 'better-sqlite3';
import { Unreadable } from '../outline/json.ts';
import { Outliner } from '../outline/outliner.ts';
import { OPEN_OBJECT, skipSpace } from '../outline/scan.ts';
import { digestOf, sha256Hex } from '../signing/digest.ts';
import { encodeIds, messageDigest, pack, type ChunkRef } from './chunk-format.ts';
import { cutByContent, cutJson } from './cuts.ts';
import type { Message, StoredMessage } from './entries.ts';

/** Stores headers and bodies as chunks, each distinct chunk once. The first chunk of a message is its headers. */
export class MessageWriter {
  readonly #find: Statement<[string], number>;
  readonly #insert: Statement<[string, number, Buffer]>;
  readonly #outliner = new Outliner<ChunkRef[]>({
    wants: (): boolean => true,
    read: (_list, _value, piece): ChunkRef[] => this.#storeAll(cutJson(piece)),
  });

  constructor(db: Database) {
    this.#find = db.prepare<[string], number>('SELECT id FROM chunks WHERE digest = unhex(?)').pluck();
    this.#insert = db.prepare('INSERT INTO chunks (digest, packed, data) VALUES (unhex(?), ?, ?)');
  }

  write({ headers, wire, decoded }: Message): { message: StoredMessage; chunks: Buffer } {
    const view = decoded ?? wire;
    const body = Buffer.from(view.buffer, view.byteOffset, view.length);
    const chunks = [this.#store(Buffer.from(JSON.stringify(headers))), ...this.#storeBody(body)];
    const message: StoredMessage = { digest: messageDigest(chunks), size: body.length };
    if (decoded) message.wireDigest = digestOf(wire);
    if (decoded === null) message.undecoded = true;
    return { message, chunks: encodeIds(chunks) };
  }

  /** For when chunks are erased: what it remembers would point at them. */
  forget(): void {
    this.#outliner.forget();
  }

  #storeBody(body: Buffer): ChunkRef[] {
    try {
      if (body[skipSpace(body, 0)] === OPEN_OBJECT) return this.#storeJson(body);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
    return this.#storeAll(cutByContent(body));
  }

  #storeJson(body: Buffer): ChunkRef[] {
    const chunks: ChunkRef[] = [];
    const add = (more: readonly ChunkRef[]): void => more.forEach((chunk) => chunks.push(chunk));
    let at = 0;
    for (const { start, end, reading } of this.#outliner.outline(body)) {
      if (start > at) add(this.#storeAll(cutJson(body.subarray(at, start))));
      add(reading);
      at = end;
    }
    add(this.#storeAll(cutJson(body.subarray(at))));
    return chunks;
  }

  #storeAll(chunks: readonly Buffer[]): ChunkRef[] {
    return chunks.map((bytes) => this.#store(bytes));
  }

  #store(bytes: Buffer): ChunkRef {
    const digest = sha256Hex(bytes);
    const known = this.#find.get(digest);
    if (known !== undefined) return { id: known, digest };
    const { packed, data } = pack(bytes);
    return { id: Number(this.#insert.run(digest, packed, data).lastInsertRowid), digest };
  }
}

import type { Database, Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import type { HeaderPairs } from '../contract/exchange.ts';
import { digestOf, sha256Hex } from '../signing/digest.ts';
import { CHUNK_COLUMNS, decodeIds, messageDigest, unpack, type ChunkRow } from './chunk-format.ts';
import type { StoredMessage } from './entries.ts';

export interface Chunk {
  digest: string;
  bytes: Buffer;
}

export interface ReadMessage extends StoredMessage {
  headers: HeaderPairs;
  body: Buffer;
}

/** Puts messages together again. It never gives out bytes other than those that an entry vouches for. */
export class MessageReader {
  readonly #select: Statement<[number], ChunkRow>;
  readonly #recent: LRUCache<number, Chunk>;

  constructor(db: Database, keptBytes = 32 * 1024 * 1024) {
    this.#recent = new LRUCache<number, Chunk>({
      maxSize: keptBytes,
      // With the room that it was unpacked into. Its `buffer` is no measure, as that may be Node's shared pool.
      sizeCalculation: ({ bytes }): number => 2 * bytes.length + 1024,
    });
    this.#select = db.prepare(`SELECT ${CHUNK_COLUMNS} FROM chunks WHERE id = ?`);
  }

  /** `undefined` when a chunk is missing or was edited. */
  read(message: StoredMessage, encodedIds: Buffer | null): ReadMessage | undefined {
    const chunks = decodeIds(encodedIds).map((id) => this.chunk(id));
    if (!chunks.every((chunk) => chunk !== undefined) || messageDigest(chunks) !== message.digest) return undefined;
    const [headers, ...body] = chunks.map(({ bytes }) => bytes);
    return { ...message, headers: JSON.parse(String(headers)) as HeaderPairs, body: Buffer.concat(body) };
  }

  chunk(id: number): Chunk | undefined {
    const recent = this.#recent.get(id);
    if (recent) return recent;
    const row = this.#select.get(id);
    const bytes = row && intactBytes(row);
    if (!bytes) return undefined;
    const chunk = { digest: row.digest, bytes };
    this.#recent.set(id, chunk);
    return chunk;
  }
}

export function wireDigestOf({ wireDigest, body }: ReadMessage): string {
  return wireDigest ?? digestOf(body);
}

export function intactBytes(row: ChunkRow): Buffer | undefined {
  const bytes = unpack(row);
  return bytes && sha256Hex(bytes) === row.digest ? bytes : undefined;
}

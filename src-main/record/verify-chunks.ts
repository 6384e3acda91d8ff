import type { Database } from 'better-sqlite3';
import { digestOf } from '../signing/digest.ts';
import { CHUNK_COLUMNS, type ChunkRow } from './chunk-format.ts';
import type { StoredMessage } from './entries.ts';
import { intactBytes } from './message-reader.ts';

const DIGEST_BYTES = 32;
const DIGEST_WORDS = DIGEST_BYTES / Int32Array.BYTES_PER_ELEMENT;

/** Hashes each chunk once, however many messages it is part of. */
export class ChunkCheck {
  /** Where in `#digests` each intact chunk's begins, by its id. An edited id may be any number, so this is no array. */
  readonly #places = new Map<number, number>();
  readonly #digests: Int32Array;

  constructor(db: Database, chunkCount: number, onChunk: () => void) {
    this.#digests = new Int32Array(chunkCount * DIGEST_WORDS);
    const bytes = Buffer.from(this.#digests.buffer);
    for (const row of db.prepare<[], ChunkRow>(`SELECT ${CHUNK_COLUMNS} FROM chunks`).iterate()) {
      onChunk();
      if (!intactBytes(row)) continue;
      bytes.write(row.digest, this.#places.size * DIGEST_BYTES, 'hex');
      this.#places.set(row.id, this.#places.size * DIGEST_WORDS);
    }
  }

  /** Whether these chunks are intact, and make up the message. It meets every resent chunk, so it joins no strings. */
  isWhole(ids: readonly number[], { digest }: StoredMessage): boolean {
    const joined = new Int32Array(ids.length * DIGEST_WORDS);
    let at = 0;
    for (const id of ids) {
      const place = this.#places.get(id);
      if (place === undefined) return false;
      for (let word = 0; word < DIGEST_WORDS; word++) joined[at++] = this.#digests[place + word] as number;
    }
    return digestOf(new Uint8Array(joined.buffer)) === digest;
  }
}

import type { Database } from 'better-sqlite3';
import type { HeaderPairs } from '../contract/exchange.ts';
import { digestOf } from '../signing/digest.ts';
import { decodeIds } from './chunk-format.ts';
import type { StoredMessage } from './entries.ts';
import { MessageReader, type ReadMessage } from './message-reader.ts';

const DIGEST_BYTES = 32;
const WORTH_KEEPING = 16;

/**
 * Reads one conversation's requests in order. The chunks that a request shares with the one before it stay where
 * they lie, so that only what is new is fetched and copied. A body is therefore good only until the next read.
 */
export class ResendReader extends MessageReader {
  readonly #chunks: MessageReader;
  /** Of what `#body` holds. Place 0 is the headers', which differ each time and are no part of the body. */
  readonly #ids = [0];
  readonly #ends = [0];
  #body: Buffer = Buffer.alloc(0);
  #digests: Buffer = Buffer.alloc(0);

  /** Conversations share much, so they share the memory of `chunks`. */
  constructor(db: Database, chunks: MessageReader) {
    super(db);
    this.#chunks = chunks;
  }

  override read(message: StoredMessage, encodedIds: Buffer | null): ReadMessage | undefined {
    const ids = decodeIds(encodedIds);
    // A reply has few chunks and shares none, and must not take the place of the history.
    if (ids.length < WORTH_KEEPING) return this.#chunks.read(message, encodedIds);
    const headers = this.#chunks.chunk(ids[0] ?? 0);
    if (!headers) return undefined;
    let shared = 1;
    while (shared < ids.length && ids[shared] === this.#ids[shared]) shared++;
    this.#ids.length = this.#ends.length = shared;
    this.#body = withRoom(this.#body, message.size);
    this.#digests = withRoom(this.#digests, ids.length * DIGEST_BYTES);
    this.#digests.write(headers.digest, 'hex');

    let end = this.#ends.at(-1) ?? 0;
    for (const id of ids.slice(shared)) {
      const chunk = this.#chunks.chunk(id);
      if (!chunk || end + chunk.bytes.length > message.size) return undefined;
      this.#body.set(chunk.bytes, end);
      this.#digests.write(chunk.digest, this.#ids.length * DIGEST_BYTES, 'hex');
      this.#ids.push(id);
      this.#ends.push((end += chunk.bytes.length));
    }
    if (digestOf(this.#digests.subarray(0, ids.length * DIGEST_BYTES)) !== message.digest) return undefined;
    return { ...message, headers: JSON.parse(String(headers.bytes)) as HeaderPairs, body: this.#body.subarray(0, end) };
  }
}

function withRoom(buffer: Buffer, bytes: number): Buffer {
  return bytes <= buffer.length ? buffer : Buffer.concat([buffer], Math.ceil(bytes * 1.5));
}

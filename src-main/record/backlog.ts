import type { Entry, Message, Write } from './entries.ts';

const MAX_BODY_BYTES = 128 * 1024 * 1024;
const MAX_WRITES = 50_000;

export const bodyBytes = (message: Message | undefined): number =>
  (message?.wire.length ?? 0) + (message?.decoded?.length ?? 0);

/** What waits in memory while the store cannot be written. Past its bounds, bodies go first, then entries. */
export class Backlog {
  readonly cause: string;
  readonly from: string;
  /** Its service ended before it was written. */
  cutShort: true | undefined;
  readonly #writes = new Set<Write>();
  #bodyBytes = 0;
  #lostBodies = 0;
  #lostEntries = 0;

  constructor(cause: string, from = new Date().toISOString()) {
    this.cause = cause;
    this.from = from;
  }

  /** Gives what was kept of it. */
  add({ entry, message }: Write): Write | undefined {
    if (this.#writes.size >= MAX_WRITES && entry.type !== 'act') {
      this.#lostEntries++;
      return undefined;
    }
    const fits = this.#bodyBytes + bodyBytes(message) <= MAX_BODY_BYTES;
    if (fits) this.#bodyBytes += bodyBytes(message);
    else this.#lostBodies++;
    const kept = { entry, message: fits && message ? compact(message) : undefined };
    this.#writes.add(kept);
    return kept;
  }

  /** Says whether it was one of those that wait. */
  giveUp(write: Write): boolean {
    const waited = this.#writes.delete(write);
    if (waited) this.#lostEntries++;
    return waited;
  }

  /** All that was kept, and an entry for the gap itself. */
  writes(): Write[] {
    const gap: Entry = {
      type: 'gap',
      from: this.from,
      to: new Date().toISOString(),
      cause: this.cause,
      lostBodies: this.#lostBodies,
      lostEntries: this.#lostEntries,
      cutShort: this.cutShort,
    };
    return [...this.#writes, { entry: gap }];
  }
}

/** A small body is a view of a pool or of a decoder's buffer, all of which it would keep alive uncounted. */
function compact({ headers, wire, decoded }: Message): Message {
  const own = (bytes: Uint8Array): Uint8Array =>
    bytes.length < bytes.buffer.byteLength ? new Uint8Array(bytes) : bytes;
  return { headers, wire: own(wire), decoded: decoded && own(decoded) };
}

import type { Entry, Write } from './entries.ts';

const MAX_BODY_BYTES = 128 * 1024 * 1024;
const MAX_WRITES = 50_000;

/** What waits in memory while the store cannot be written. Past its bounds, bodies go first, then entries. */
export class Backlog {
  readonly cause: string;
  readonly #from = new Date().toISOString();
  readonly #writes: Write[] = [];
  #bodyBytes = 0;
  #lostBodies = 0;
  #lostEntries = 0;

  constructor(cause: string) {
    this.cause = cause;
  }

  /** `undefined` counts a write that was given up. */
  add(write: Write | undefined): void {
    if (!write) {
      this.#lostEntries++;
      return;
    }
    const { entry, message } = write;
    const bytes = (message?.wire.length ?? 0) + (message?.decoded?.length ?? 0);
    if (this.#writes.length >= MAX_WRITES && entry.type !== 'act') {
      this.#lostEntries++;
    } else if (this.#bodyBytes + bytes > MAX_BODY_BYTES) {
      this.#lostBodies++;
      this.#writes.push({ entry });
    } else {
      this.#bodyBytes += bytes;
      this.#writes.push({ entry, message });
    }
  }

  /** All that was kept, and an entry for the gap itself. */
  writes(): Write[] {
    const gap: Entry = {
      type: 'gap',
      from: this.#from,
      to: new Date().toISOString(),
      cause: this.cause,
      lostBodies: this.#lostBodies,
      lostEntries: this.#lostEntries,
    };
    return [...this.#writes, { entry: gap }];
  }
}

import { bodyBytes } from './backlog.ts';
import type { Entry, Write } from './entries.ts';

const MAX_BODY_BYTES = 256 * 1024 * 1024;
const MAX_WRITES = 50_000;
/** A writer that is less far behind than this is working through a burst, of which nothing is given up. */
const STALLED_MS = 5000;

export const TOO_SLOW = 'the disk is too slow';

/** Bounds what has been sent to a writer that does not fail, but does not keep up. Bodies go first, then entries. */
export class WriterQueue {
  /** Oldest first. */
  readonly #waiting = new Map<Write, { since: number; bytes: number }>();
  #bytes = 0;
  #loss: { from: string; lostBodies: number; lostEntries: number } | undefined;

  /** What may be sent of it. */
  admit(write: Write): Write | undefined {
    const noEntry = this.#waiting.size >= MAX_WRITES && write.entry.type !== 'act';
    const noBody = write.message !== undefined && this.#bytes >= MAX_BODY_BYTES;
    let admitted = write;
    if ((noEntry || noBody) && this.#isStalled()) {
      this.#loss ??= { from: new Date().toISOString(), lostBodies: 0, lostEntries: 0 };
      this.#loss[noEntry ? 'lostEntries' : 'lostBodies']++;
      if (noEntry) return undefined;
      admitted = { entry: write.entry };
    }
    const bytes = bodyBytes(admitted.message);
    this.#waiting.set(admitted, { since: performance.now(), bytes });
    this.#bytes += bytes;
    return admitted;
  }

  /** Gives the entry for a gap, when one has just ended. */
  release(write: Write): Entry | undefined {
    this.#bytes -= this.#waiting.get(write)?.bytes ?? 0;
    this.#waiting.delete(write);
    const loss = this.#loss;
    if (!loss || this.#isStalled()) return undefined;
    this.#loss = undefined;
    return { type: 'gap', ...loss, to: new Date().toISOString(), cause: TOO_SLOW };
  }

  #isStalled(): boolean {
    const [oldest] = this.#waiting.values();
    return oldest !== undefined && performance.now() - oldest.since > STALLED_MS;
  }
}

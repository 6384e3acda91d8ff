import type { CallTiming } from '../contract/setup.ts';

const CALLS_KEPT = 256;

/** How long a plugin's recent calls took. Noting one is a single store; the sorting is left to whoever asks. */
export class CallTimes {
  readonly #ring = new Float64Array(CALLS_KEPT);
  #count = 0;

  note(ms: number): void {
    this.#ring[this.#count++ % CALLS_KEPT] = ms;
  }

  summary(): CallTiming | null {
    const sorted = this.#ring.subarray(0, this.#count).toSorted();
    const [medianMs, worstMs] = [sorted[(sorted.length - 1) >> 1], sorted.at(-1)];
    return medianMs === undefined || worstMs === undefined ? null : { calls: sorted.length, medianMs, worstMs };
  }
}

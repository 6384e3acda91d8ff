import type { Mode } from '../contract/exchange.ts';

/** Calls in flight at once. Few observed ones, since a plugin that works in order would keep armed calls behind them. */
const WIDTH: Record<Mode, number> = { enforce: 16, observe: 2 };
/** Two at a time fall behind eight busy agents. A plugin that only observes, and keeps answering quickly, gets more. */
const WHEN_QUICK = { ms: 100, inARow: 8, width: 32 };
const MAX_OBSERVED_CASES = 512;
const MAX_OBSERVED_BYTES = 256 * 1024 * 1024;

/** Takes turns at one plugin: armed work first, and a bounded queue of observed work. */
export class Lanes {
  readonly #waiting: Record<Mode, (() => void)[]> = { enforce: [], observe: [] };
  readonly #busy: Record<Mode, number> = { enforce: 0, observe: 0 };
  #observedCases = 0;
  #observedBytes = 0;
  #quickInARow = 0;
  #wasArmed = false;

  /** Reserves room for an observed case, and gives the function that frees it. `undefined` when there is none. */
  admit(bytes: number): (() => void) | undefined {
    const full = this.#observedCases >= MAX_OBSERVED_CASES || this.#observedBytes + bytes > MAX_OBSERVED_BYTES;
    if (full && this.#observedCases > 0) return undefined;
    this.#observedCases++;
    this.#observedBytes += bytes;
    return () => {
      this.#observedCases--;
      this.#observedBytes -= bytes;
    };
  }

  async take<Result>(mode: Mode, call: () => Promise<Result>): Promise<Result> {
    this.#wasArmed ||= mode === 'enforce';
    await new Promise<void>((resolve) => {
      this.#waiting[mode].push(resolve);
      this.#advance();
    });
    const began = performance.now();
    try {
      return await call();
    } finally {
      this.#quickInARow = performance.now() - began < WHEN_QUICK.ms ? this.#quickInARow + 1 : 0;
      this.#busy[mode]--;
      this.#advance();
    }
  }

  #advance(): void {
    for (const mode of ['enforce', 'observe'] as const) {
      const waiting = this.#waiting[mode];
      const isWide = !this.#wasArmed && this.#quickInARow >= WHEN_QUICK.inARow;
      const width = isWide ? WHEN_QUICK.width : WIDTH[mode];
      for (; waiting.length > 0 && this.#busy[mode] < width; this.#busy[mode]++) waiting.shift()?.();
      if (waiting.length > 0) return;
    }
  }
}

import { escaped } from '../contract/printable.ts';

const LF = 0x0a;
/** JSON leaves these as they are, but Node's `readline` or Python's `splitlines` ends a line at them. */
const OTHER_BREAKS = /[\u0085\u2028\u2029]/g;

/** A message that every line reader takes for one line. */
export function lineOf(message: object): string {
  return `${JSON.stringify(message).replace(OTHER_BREAKS, escaped)}\n`;
}

/** Splits a byte stream into lines. Unlike `readline`, it bounds a line, so a plugin cannot fill our memory. */
export class LineSplitter {
  readonly #maxBytes: number;
  #parts: Buffer[] = [];
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** The lines that this chunk completes, trimmed and without blank ones. `undefined` once a line is too long. */
  push(chunk: Buffer): string[] | undefined {
    const lines: string[] = [];
    for (let start = 0; start < chunk.length;) {
      const lf = chunk.indexOf(LF, start);
      const end = lf === -1 ? chunk.length : lf;
      this.#bytes += end - start;
      if (this.#bytes > this.#maxBytes) return undefined;
      this.#parts.push(chunk.subarray(start, end));
      if (lf === -1) break;
      // Trimming also takes a carriage return and a byte order mark.
      const line = Buffer.concat(this.#parts).toString().trim();
      if (line !== '') lines.push(line);
      this.#parts = [];
      this.#bytes = 0;
      start = lf + 1;
    }
    return lines;
  }
}

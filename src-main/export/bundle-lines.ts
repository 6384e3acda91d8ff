/** The first thing that is wrong with a bundle, as a clause. */
export class Flaw extends Error {}

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');
/** The header is short, so a file that is no bundle is given up on at once. */
const LONGEST_FIRST_LINE = 16 * 1024;
const LONGEST_LINE = 32 * 1024 * 1024;
const MOST_BLANK_LINES = 1000;

export const notABundle = (): Flaw => new Flaw('this is not a Gatehouse bundle, or its first line was edited');

/** Splits bytes into lines. What mail and editors add (a byte order mark, CRLF, a blank line) is dropped. */
export class LineSplitter {
  /** Of the line that was given last, or is being read. */
  number = 1;
  readonly #onLine: (line: Buffer) => void;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  #blanks = 0;

  constructor(onLine: (line: Buffer) => void) {
    this.#onLine = onLine;
  }

  push(bytes: Buffer): void {
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
      this.#hold(bytes.subarray(start, end));
      this.#release();
      start = end + 1;
    }
    this.#hold(bytes.subarray(start));
  }

  /** Whether the last line had no line break, as when a file is cut. */
  get endsMidLine(): boolean {
    return this.#pendingBytes > 0;
  }

  end(): void {
    if (this.endsMidLine) this.#release();
  }

  #hold(bytes: Buffer): void {
    this.#pending.push(bytes);
    this.#pendingBytes += bytes.length;
    if (this.number === 1 && this.#pendingBytes > LONGEST_FIRST_LINE) throw notABundle();
    if (this.#pendingBytes > LONGEST_LINE) throw new Flaw(`line ${this.number} is over 32 MB, which no bundle has`);
  }

  #release(): void {
    let line = Buffer.concat(this.#pending);
    this.#pending = [];
    this.#pendingBytes = 0;
    if (this.number === 1 && line.subarray(0, 3).equals(BYTE_ORDER_MARK)) line = line.subarray(3);
    if (line.at(-1) === RETURN) line = line.subarray(0, -1);
    this.#blanks = line.length === 0 ? this.#blanks + 1 : 0;
    if (this.#blanks > MOST_BLANK_LINES) throw new Flaw(`there are over 1,000 blank lines up to line ${this.number}`);
    if (line.length > 0) this.#onLine(line);
    this.number++;
  }
}

/** Reads fields from a stream of bytes, wherever its chunks happen to be cut. */
export class ByteReader {
  readonly #source: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  async atEnd(): Promise<boolean> {
    while (this.#rest.length === 0) {
      const next = await this.#source.next();
      if (next.done) return true;
      this.#rest = next.value;
    }
    return false;
  }

  /** What comes before the next `delimiter`, which is dropped. */
  async until(delimiter: '\0' | '\n'): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (;;) {
      await this.#demandMore();
      const end = this.#rest.indexOf(delimiter);
      parts.push(this.#take(end === -1 ? Infinity : end + 1));
      if (end !== -1) return Buffer.concat(parts).subarray(0, -1);
    }
  }

  async *exactly(size: number): AsyncGenerator<Buffer> {
    for (let left = size; left > 0;) {
      await this.#demandMore();
      const part = this.#take(left);
      left -= part.length;
      yield part;
    }
  }

  /** Lets the source clean up, if it was not read to its end. */
  async close(): Promise<void> {
    await this.#source.return?.();
  }

  async #demandMore(): Promise<void> {
    if (await this.atEnd()) throw new Error("Git's output was cut short");
  }

  #take(atMost: number): Buffer {
    const part = this.#rest.subarray(0, atMost);
    this.#rest = this.#rest.subarray(part.length);
    return part;
  }
}

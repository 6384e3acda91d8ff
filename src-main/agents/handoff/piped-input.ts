import { fstatSync } from 'node:fs';
import { PassThrough, type Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { GatehouseError } from '../../contract/errors.ts';

const MAX_BYTES = 128 * 1024 * 1024;

/** What is piped or redirected into `run`, collected so that it can be judged and still reach the agent. */
export class PipedInput {
  readonly chunks: Buffer[] = [];
  readonly #stdin = process.stdin;
  readonly #ended: Promise<true>;
  #size = 0;
  readonly #overflow = Promise.withResolvers<false>();

  private constructor() {
    this.#ended = new Promise((resolve) =>
      this.#stdin.once('end', () => resolve(true)).once('error', () => resolve(true)),
    );
    this.#stdin.on('data', this.#collect);
  }

  /** `undefined` for a terminal, and for no input at all. */
  static open(): PipedInput | undefined {
    return fstatSync(0).isCharacterDevice() ? undefined : new PipedInput();
  }

  /** Whether all of it came in time. */
  endsWithin(ms: number): Promise<boolean> {
    return Promise.race([this.#ended, this.#overflow.promise, setTimeout(ms, false, { ref: false })]);
  }

  async end(): Promise<void> {
    if (await Promise.race([this.#ended, this.#overflow.promise])) return;
    throw new GatehouseError('invalid', 'The piped input is over 128 MB, which is too much to judge. Pipe in less.');
  }

  /** Stops collecting, and gives what has come. */
  stop(): Buffer[] {
    this.#stdin.pause().off('data', this.#collect);
    return this.chunks;
  }

  /** All the input: what was collected, and what is yet to come. */
  replay(): Readable {
    const all = new PassThrough();
    for (const chunk of this.chunks) all.write(chunk);
    return this.#stdin.pipe(all);
  }

  readonly #collect = (chunk: Buffer): void => {
    this.chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size <= MAX_BYTES) return;
    this.#stdin.pause();
    this.#overflow.resolve(false);
  };
}

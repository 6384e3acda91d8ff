import type { Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate, createZstdDecompress } from 'node:zlib';
import type { HeaderPairs } from '../contract/exchange.ts';
import type { StreamFold, Streaming } from '../dialects/dialect.ts';
import { EventSplitter } from '../dialects/event-stream.ts';
import { codingsOf } from '../proxy/codings.ts';

const TICK_MS = 100;
/** A longer reply is shown by its end. */
const MOST_CHARACTERS = 50_000;
/** A preview is not worth reading more than this of a stream. */
const MOST_BYTES = 8 * 1024 * 1024;

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
  ['zstd', createZstdDecompress],
]);

type Listener = (exchange: string, text: string) => void;

export interface Arriving {
  exchange: { id: string };
  streaming: Streaming;
  headers: HeaderPairs;
  /** The forwarding path adds to these, and does nothing else for us. */
  chunks: readonly Buffer[];
}

/** The text of replies that are still arriving. They are read on a timer, and only while someone listens. */
export class LiveReplies {
  readonly #arriving = new Map<Arriving, Preview | undefined>();
  readonly #listeners = new Set<Listener>();
  #timer: NodeJS.Timeout | undefined;

  /** Returns what to call once the reply has ended. */
  follow(reply: Arriving): () => void {
    this.#arriving.set(reply, undefined);
    this.#schedule();
    return () => {
      this.#arriving.get(reply)?.close();
      this.#arriving.delete(reply);
    };
  }

  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    for (const preview of this.#arriving.values()) preview?.repeat();
    this.#schedule();
    return () => void this.#listeners.delete(listener);
  }

  #schedule(): void {
    if (this.#timer || this.#listeners.size === 0 || this.#arriving.size === 0) return;
    this.#timer = setTimeout(() => this.#tick(), TICK_MS);
  }

  #tick(): void {
    this.#timer = undefined;
    for (const [reply, begun] of this.#arriving) {
      const preview = begun ?? new Preview(reply);
      this.#arriving.set(reply, preview);
      const text = preview.news();
      if (text !== undefined) for (const listener of this.#listeners) listener(reply.exchange.id, text);
    }
    this.#schedule();
  }
}

/** A reading of its own, so that nothing here can change what is judged. A stream that it cannot read shows nothing. */
class Preview {
  readonly #chunks: readonly Buffer[];
  readonly #fold: StreamFold;
  readonly #splitter = new EventSplitter((event) => event && this.#fold.take(event));
  readonly #decoder: Transform | undefined;
  #taken = 0;
  #room = MOST_BYTES;
  #changed = false;
  #told = '';

  constructor({ streaming, headers, chunks }: Arriving) {
    this.#chunks = chunks;
    this.#fold = streaming.fold();
    this.#decoder = DECODERS.get(codingsOf(headers).join())?.()
      .on('data', (bytes: Buffer) => this.#read(bytes))
      .on('error', () => this.close());
  }

  /** The text so far, if it has grown. */
  news(): string | undefined {
    for (const chunk of this.#chunks.slice(this.#taken)) {
      if (this.#decoder && this.#room > 0) this.#decoder.write(chunk);
      else this.#read(chunk);
    }
    this.#taken = this.#chunks.length;
    if (!this.#changed) return undefined;
    this.#changed = false;
    const text = this.#attempt(() => this.#text());
    return text === undefined || text === this.#told ? undefined : (this.#told = text);
  }

  /** For a listener that has just come. */
  repeat(): void {
    this.#told = '';
    this.#changed = true;
  }

  close(): void {
    this.#room = 0;
    this.#decoder?.destroy();
  }

  #read(bytes: Buffer): void {
    this.#room -= bytes.length;
    if (this.#room <= 0) return this.close();
    this.#changed = true;
    this.#attempt(() => this.#splitter.push(bytes));
  }

  #text(): string {
    const said = this.#fold.reading().items.filter(({ kind }) => kind === 'assistant_message');
    const whole = said.map(({ text }) => text).join('\n\n');
    return whole.length > MOST_CHARACTERS ? `…${whole.slice(-MOST_CHARACTERS)}` : whole;
  }

  #attempt<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch {
      this.close();
      return undefined;
    }
  }
}

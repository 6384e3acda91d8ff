import { decodeText, Unreadable } from '../outline/json.ts';
import { OPEN_LIST, OPEN_OBJECT, startOfDocument } from '../outline/scan.ts';
import type { Dialect, ReplyReading, StreamFold, Streaming } from './dialect.ts';
import { EventSplitter, type ServerEvent } from './event-stream.ts';

export const CUT_SHORT = 'it was cut short';

/** Reads a streamed reply as it arrives, and says how much of it may go to the agent unjudged. */
export class StreamReader {
  /** Whole events of text and thinking end here. It stays 0 until the first content, and stops at the first call. */
  liveBytes = 0;
  /** The events ahead of the first content, which carry nothing, end here. */
  openingBytes = 0;
  readonly #fold: StreamFold;
  readonly #splitter = new EventSplitter((event, end, loose) => this.#take(event, end, loose));
  #holding = false;
  #unreadable: string | undefined;

  constructor(streaming: Streaming) {
    this.#fold = streaming.fold();
  }

  push(chunk: Buffer): void {
    this.#attempt(() => this.#splitter.push(chunk));
  }

  finish(): ReplyReading {
    this.#holding = true;
    const readSoFar = this.#unreadable === undefined;
    this.#attempt(() => this.#splitter.end());
    if (readSoFar && this.#unreadable !== undefined) this.#unreadable = CUT_SHORT;
    const reading = readSafely(() => this.#fold.reading());
    const unreadable = this.#unreadable ?? (this.#fold.complete ? reading.unreadable : CUT_SHORT);
    return { ...reading, unreadable };
  }

  #take(event: ServerEvent | undefined, end: number, loose: string | undefined): void {
    const role = event ? this.#fold.take(event) : 'framing';
    // A line that is no field may be a call with a flaw in front of it.
    const looseRole = loose === undefined ? undefined : (this.#fold.takeLoose?.(loose) ?? 'held');
    if (role === 'held' || looseRole === 'held') this.#holding = true;
    if (this.#holding) return;
    if (role === 'content' || this.liveBytes > 0) this.liveBytes = end;
    else if (event) this.openingBytes = end;
  }

  #attempt(step: () => void): void {
    if (this.#unreadable !== undefined) return;
    try {
      step();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#unreadable = error.message;
    }
  }
}

/** Reads a finished reply. Gateways mislabel streams and clients do not check, so the bytes decide. */
export function readReply(dialect: Dialect, body: Buffer): ReplyReading {
  const first = body[startOfDocument(body)];
  if (!dialect.streaming || first === OPEN_OBJECT || first === OPEN_LIST) {
    return readSafely(() => dialect.readWhole(decodeText(body)));
  }
  const reader = new StreamReader(dialect.streaming);
  reader.push(body);
  return reader.finish();
}

export function readSafely<Reading>(read: () => Reading): Reading | { items: []; unreadable: string } {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return { items: [], unreadable: error.message };
    throw error;
  }
}

import { decodeText } from '../outline/json.ts';

const LF = 0x0a;
const CR = 0x0d;

export interface ServerEvent {
  name: string | undefined;
  data: string;
}

/** Told of each block of lines and the offset at which it ends. A block of comments alone has no event. */
export type BlockListener = (event: ServerEvent | undefined, end: number) => void;

/**
 * Splits server-sent events on bytes. Holding must know the exact offset at which an event ends,
 * which parsers that work on decoded text do not tell.
 */
export class EventSplitter {
  readonly #onBlock: BlockListener;
  #offset = 0;
  #partialLine: Buffer[] = [];
  #afterCr = false;
  #name: string | undefined;
  #data: string[] = [];

  constructor(onBlock: BlockListener) {
    this.#onBlock = onBlock;
  }

  push(chunk: Buffer): void {
    if (chunk.length === 0) return;
    let start = this.#afterCr && chunk[0] === LF ? 1 : 0;
    let lf = chunk.indexOf(LF, start);
    let cr = chunk.indexOf(CR, start);
    while (lf !== -1 || cr !== -1) {
      const lineEnd = cr === -1 || (lf !== -1 && lf < cr) ? lf : cr;
      const next = lineEnd === cr && lf === cr + 1 ? lf + 1 : lineEnd + 1;
      this.#takeLine(chunk.subarray(start, lineEnd), this.#offset + next);
      start = next;
      if (lf !== -1 && lf < start) lf = chunk.indexOf(LF, start);
      if (cr !== -1 && cr < start) cr = chunk.indexOf(CR, start);
    }
    if (start < chunk.length) this.#partialLine.push(chunk.subarray(start));
    this.#afterCr = chunk[chunk.length - 1] === CR;
    this.#offset += chunk.length;
  }

  /** The standard drops a last event that has no blank line after it. Some clients act on it, so we read it. */
  end(): void {
    if (this.#partialLine.length > 0) this.#takeLine(Buffer.alloc(0), this.#offset);
    if (this.#data.length > 0) this.#dispatch(this.#offset);
  }

  #takeLine(tail: Buffer, end: number): void {
    const bytes = this.#partialLine.length === 0 ? tail : Buffer.concat([...this.#partialLine.splice(0), tail]);
    if (bytes.length === 0) return this.#dispatch(end);
    const line = decodeText(bytes);
    if (line.startsWith('data:') || line === 'data') this.#data.push(fieldValue(line, 'data:'));
    else if (line.startsWith('event:') || line === 'event') this.#name = fieldValue(line, 'event:') || undefined;
  }

  #dispatch(end: number): void {
    const event = this.#data.length > 0 ? { name: this.#name, data: this.#data.join('\n') } : undefined;
    this.#name = undefined;
    this.#data = [];
    this.#onBlock(event, end);
  }
}

function fieldValue(line: string, field: string): string {
  return line.slice(line[field.length] === ' ' ? field.length + 1 : field.length);
}

export function splitEvents(stream: Buffer): ServerEvent[] {
  const events: ServerEvent[] = [];
  new EventSplitter((event) => {
    if (event) events.push(event);
  }).push(stream);
  return events;
}

export function namedEvent(data: { type: string; [field: string]: unknown }): string {
  return `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
}

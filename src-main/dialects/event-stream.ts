import { isAscii } from 'node:buffer';
import { decodeText } from '../outline/json.ts';

/** A whole reply is scanned in parts, so that no second copy of it is made. */
const WINDOW_BYTES = 64 * 1024;

export interface ServerEvent {
  name: string | undefined;
  data: string;
}

/**
 * Told of each block of lines and the offset at which it ends. A block of comments alone has no event.
 * `loose` has the lines that are neither a field nor a comment.
 */
export type BlockListener = (event: ServerEvent | undefined, end: number, loose: string | undefined) => void;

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
  #data: string | undefined;
  #loose: string | undefined;

  constructor(onBlock: BlockListener) {
    this.#onBlock = onBlock;
  }

  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; at += WINDOW_BYTES) this.#scan(chunk.subarray(at, at + WINDOW_BYTES));
  }

  /** The standard drops a last event that has no blank line after it. Some clients act on it, so we read it. */
  end(): void {
    if (this.#partialLine.length > 0) this.#takeLine(this.#joinPartial(Buffer.alloc(0)));
    if (this.#data !== undefined || this.#loose !== undefined) this.#dispatch(this.#offset);
  }

  /** Searching and slicing a string is cheaper than a buffer, and in Latin-1 its offsets are those of the bytes. */
  #scan(bytes: Buffer): void {
    const view = bytes.toString('latin1');
    const viewIsText = isAscii(bytes);
    let start = this.#afterCr && view.startsWith('\n') ? 1 : 0;
    let lf = view.indexOf('\n', start);
    let cr = view.indexOf('\r', start);
    while (lf !== -1 || cr !== -1) {
      const end = cr === -1 || (lf !== -1 && lf < cr) ? lf : cr;
      const next = end === cr && lf === cr + 1 ? lf + 1 : end + 1;
      if (this.#partialLine.length > 0) this.#takeLine(this.#joinPartial(bytes.subarray(start, end)));
      else if (end > start) this.#takeLine(viewIsText ? view.slice(start, end) : decodeLine(bytes, start, end));
      else this.#dispatch(this.#offset + next);
      start = next;
      if (lf !== -1 && lf < start) lf = view.indexOf('\n', start);
      if (cr !== -1 && cr < start) cr = view.indexOf('\r', start);
    }
    if (start < bytes.length) this.#partialLine.push(bytes.subarray(start));
    this.#afterCr = view.endsWith('\r');
    this.#offset += bytes.length;
  }

  #joinPartial(tail: Buffer): string {
    const bytes = Buffer.concat([...this.#partialLine.splice(0), tail]);
    return decodeLine(bytes, 0, bytes.length);
  }

  #takeLine(line: string): void {
    if (line.startsWith('data:') || line === 'data') this.#data = withLine(this.#data, fieldValue(line, 'data:'));
    else if (line.startsWith('event:') || line === 'event') this.#name = fieldValue(line, 'event:') || undefined;
    else if (!/^(id|retry)?(:|$)/.test(line)) this.#loose = withLine(this.#loose, line);
  }

  #dispatch(end: number): void {
    const event = this.#data === undefined ? undefined : { name: this.#name, data: this.#data };
    const loose = this.#loose;
    this.#name = this.#data = this.#loose = undefined;
    this.#onBlock(event, end, loose);
  }
}

/** The lenient decoder is much the cheaper. The two differ only on bad bytes and a byte order mark. */
function decodeLine(bytes: Buffer, start: number, end: number): string {
  const line = bytes.toString('utf8', start, end);
  return line.includes('\ufffd') || line.startsWith('\ufeff') ? decodeText(bytes.subarray(start, end)) : line;
}

const withLine = (lines: string | undefined, line: string): string =>
  lines === undefined ? line : `${lines}\n${line}`;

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

import type { LongRead } from '../record/long-read.ts';
import { addFind, noFindings } from './findings.ts';
import { asBytes, asLines, Needle } from './needle.ts';

/** Looks for a text in replies, which it is given oldest first. Only one whose bytes are suspect is checked and parsed. */
export class ReplySearch {
  readonly findings = noFindings();
  readonly #record: LongRead;
  readonly #needle: Needle;

  constructor(record: LongRead, text: string) {
    this.#record = record;
    this.#needle = new Needle(text);
  }

  take(exchange: number): void {
    if (!this.#record.replyChunks(exchange).some((ids) => this.#isSuspect(ids))) return;
    const stored = this.#record.exchange(exchange);
    if (!stored?.request) return;
    const message = stored.message('response');
    if (typeof message === 'string') return;
    const bytes = message.body.toString('latin1');
    const inDeltas = (): boolean =>
      this.#needle.mayBeInPieces(bytes) &&
      stored.items('response', message).some(({ text }) => this.#needle.isIn(asBytes(text)));
    if (this.#needle.isIn(bytes) || inDeltas()) addFind(this.findings, stored.request, 'from_model', 'body');
    else if (this.#needle.isIn(asLines(message.headers)))
      addFind(this.findings, stored.request, 'from_model', 'header');
  }

  #isSuspect(ids: number[]): boolean {
    const chunks = ids.map((id) => this.#record.uncheckedBytes(id).toString('latin1'));
    return this.#needle.mayBeInPieces(chunks.join(''));
  }
}

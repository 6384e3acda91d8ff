import type { Statement } from 'better-sqlite3';
import { decodeIds } from '../record/chunk-format.ts';
import type { LongRead } from '../record/long-read.ts';
import { addFind, noFindings } from './findings.ts';
import { asBytes, asLines, Needle } from './needle.ts';

/** Looks for a text in replies, which it is given oldest first. Only one whose bytes are suspect is checked and parsed. */
export class ReplySearch {
  readonly findings = noFindings();
  readonly #record: LongRead;
  readonly #needle: Needle;
  readonly #lists: Statement<[number], Buffer>;

  constructor(record: LongRead, text: string) {
    this.#record = record;
    this.#needle = new Needle(text);
    const select = `SELECT chunks FROM entries
      WHERE exchange = ? AND chunks NOTNULL AND json NOT GLOB '{"type":"request",*'`;
    this.#lists = record.db.prepare<[number], Buffer>(select).pluck();
  }

  take(exchange: number): void {
    const stored = this.#lists.all(exchange).some((list) => this.#isSuspect(list)) && this.#record.exchange(exchange);
    if (!stored || !stored.request) return;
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

  #isSuspect(list: Buffer): boolean {
    const chunks = decodeIds(list).map((id) => this.#record.uncheckedBytes(id).toString('latin1'));
    return this.#needle.mayBeInPieces(chunks.join(''));
  }
}

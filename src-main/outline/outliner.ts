import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { decodeText, notJson, parseJson, Unreadable } from './json.ts';
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  endOfString,
  endOfValue,
  endsValue,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
  startOfDocument,
} from './scan.ts';

const MAX_PIECES = 100_000;
const MAX_PARTS = 200_000;
/** Lists are looked for in the body and in an object directly inside it, where wrapped formats keep them. */
const LIST_DEPTH = 2;
const MEMORY_BYTES = 32 * 1024 * 1024;
const BYTES_PER_ENTRY = 400;

/** One element of a list, with the comma before it, so that a list's pieces lie back to back. */
export interface Piece<Reading> {
  /** The keys that lead to the list, joined by dots. */
  list: string;
  start: number;
  end: number;
  reading: Reading;
}

export interface PieceReader<Reading> {
  wants(list: string): boolean;
  /** `value` is the tail of `piece` that follows the comma. */
  read(list: string, value: Buffer, piece: Buffer): Reading;
  /** How many objects a reading holds, where a few bytes can make many. They count towards the limits. */
  partsOf?(reading: Reading): number;
}

interface Known<Reading> {
  key: string;
  bytes: Buffer;
  reading: Reading;
  parts: number;
  /** The key of the piece that followed this one last time. */
  next: string | undefined;
}

/**
 * Splits a JSON body into the elements of its lists, and reads each distinct element once.
 *
 * Agents resend the whole conversation each turn. Each piece remembers its successor, so a resent
 * one costs a memory compare: it is not scanned, hashed or parsed again.
 */
export class Outliner<Reading> {
  readonly #reader: PieceReader<Reading>;
  readonly #known = new LRUCache<string, Known<Reading>>({
    maxSize: MEMORY_BYTES,
    maxEntrySize: MEMORY_BYTES / 4,
    sizeCalculation: ({ bytes, parts }): number => bytes.length + Math.max(1, parts) * BYTES_PER_ENTRY,
  });
  /** Of the body being outlined. */
  #parts = 0;

  constructor(reader: PieceReader<Reading>) {
    this.#reader = reader;
  }

  /** The pieces, in the order of their bytes. Throws `Unreadable`. */
  outline(body: Buffer): Piece<Reading>[] {
    const pieces: Piece<Reading>[] = [];
    this.#parts = 0;
    const start = startOfDocument(body);
    if (body[start] === OPEN_OBJECT) this.#walkObject(body, start, [], pieces);
    else endOfValue(body, start, 0);
    return pieces;
  }

  forget(): void {
    this.#known.clear();
  }

  #walkObject(body: Buffer, start: number, path: string[], pieces: Piece<Reading>[]): number {
    let at = skipSpace(body, start + 1);
    while (body[at] === QUOTE) {
      const keyEnd = endOfString(body, at);
      const keys = [...path, String(parseJson(decodeText(body.subarray(at, keyEnd))))];
      at = skipSpace(body, keyEnd);
      if (body[at] !== COLON) throw notJson();
      at = skipSpace(body, at + 1);

      const list = keys.join('.');
      if (body[at] === OPEN_LIST && this.#reader.wants(list)) at = this.#walkList(body, at, list, keys.length, pieces);
      else if (body[at] === OPEN_OBJECT && keys.length < LIST_DEPTH) at = this.#walkObject(body, at, keys, pieces);
      else at = endOfValue(body, at, keys.length);

      at = skipSpace(body, at);
      if (body[at] !== COMMA) break;
      at = skipSpace(body, at + 1);
    }
    if (body[at] !== CLOSE_OBJECT) throw notJson();
    return at + 1;
  }

  #walkList(body: Buffer, open: number, list: string, depth: number, pieces: Piece<Reading>[]): number {
    let previous: Known<Reading> | undefined;
    for (let start = open + 1; ;) {
      const next = skipSpace(body, start);
      if (body[next] === CLOSE_LIST) return next + 1;
      if (previous && body[next] !== COMMA) throw notJson();

      let known = this.#predict(previous, body, start);
      if (!known) {
        const valueStart = previous ? skipSpace(body, next + 1) : next;
        known = this.#learn(list, body.subarray(start, endOfValue(body, valueStart, depth + 1)), valueStart - start);
        if (previous) previous.next = known.key;
      }
      this.#parts += known.parts;
      if (pieces.length === MAX_PIECES || this.#parts > MAX_PARTS)
        throw new Unreadable('its lists have too many entries');
      const end = start + known.bytes.length;
      pieces.push({ list, start, end, reading: known.reading });
      previous = known;
      start = end;
    }
  }

  #predict(previous: Known<Reading> | undefined, body: Buffer, start: number): Known<Reading> | undefined {
    const guess = previous?.next === undefined ? undefined : this.#known.get(previous.next);
    if (!guess) return undefined;
    const end = start + guess.bytes.length;
    return end < body.length && endsValue(body[end]) && guess.bytes.compare(body, start, end) === 0 ? guess : undefined;
  }

  #learn(list: string, piece: Buffer, valueOffset: number): Known<Reading> {
    const key = hash('sha256', piece, 'base64') + list;
    let known = this.#known.get(key);
    if (!known) {
      const reading = this.#reader.read(list, piece.subarray(valueOffset), piece);
      // A copy of its own: a view would keep the whole body, or a slab of Node's pool, alive.
      const bytes = Buffer.allocUnsafeSlow(piece.length);
      piece.copy(bytes);
      known = { key, bytes, reading, parts: this.#reader.partsOf?.(reading) ?? 0, next: undefined };
      this.#known.set(key, known);
    }
    return known;
  }
}

/** Parses what is left of a body without its pieces: the same document, with those lists empty. */
export function parseRest(body: Buffer, pieces: readonly Piece<unknown>[]): unknown {
  const gaps: Buffer[] = [];
  let at = 0;
  for (const { start, end } of pieces) {
    if (start > at) gaps.push(body.subarray(at, start));
    at = end;
  }
  return parseJson(decodeText(Buffer.concat([...gaps, body.subarray(at)])));
}

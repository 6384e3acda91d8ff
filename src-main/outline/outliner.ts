import { decodeText, notJson, parseJson, Unreadable } from './json.ts';
import { KnownLists, piecesOf, type Piece, type Stretch } from './known-lists.ts';
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  endOfString,
  endOfValue,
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

export type { Piece };

export interface PieceReader<Reading> {
  wants(list: string): boolean;
  /** `value` is the tail of `piece` that follows the comma. */
  read(list: string, value: Buffer, piece: Buffer): Reading;
  /** How many objects a reading holds, where a few bytes can make many. They count towards the limits. */
  partsOf?(reading: Reading): number;
}

interface Walk<Reading> {
  body: Buffer;
  pieces: Piece<Reading>[];
  parts: number;
}

/**
 * Splits a JSON body into the elements of its lists, and reads only those that are new.
 * Agents resend the whole conversation each turn, and what they resend is not scanned, hashed or parsed again.
 */
export class Outliner<Reading> {
  readonly #reader: PieceReader<Reading>;
  readonly #known = new KnownLists<Reading>();

  constructor(reader: PieceReader<Reading>) {
    this.#reader = reader;
  }

  /** The pieces, in the order of their bytes. Throws `Unreadable`. */
  outline(body: Buffer): Piece<Reading>[] {
    const walk: Walk<Reading> = { body, pieces: [], parts: 0 };
    const start = startOfDocument(body);
    if (body[start] === OPEN_OBJECT) this.#walkObject(walk, start, []);
    else endOfValue(body, start, 0);
    return walk.pieces;
  }

  forget(): void {
    this.#known.clear();
  }

  #walkObject(walk: Walk<Reading>, start: number, path: string[]): number {
    const { body } = walk;
    let at = skipSpace(body, start + 1);
    while (body[at] === QUOTE) {
      const keyEnd = endOfString(body, at);
      const keys = [...path, keyAt(body, at, keyEnd)];
      at = skipSpace(body, keyEnd);
      if (body[at] !== COLON) throw notJson();
      at = skipSpace(body, at + 1);

      const list = keys.join('.');
      if (body[at] === OPEN_LIST && this.#reader.wants(list)) at = this.#walkList(walk, at, list, keys.length);
      else if (body[at] === OPEN_OBJECT && keys.length < LIST_DEPTH) at = this.#walkObject(walk, at, keys);
      else at = endOfValue(body, at, keys.length);

      at = skipSpace(body, at);
      if (body[at] !== COMMA) break;
      at = skipSpace(body, at + 1);
    }
    if (body[at] !== CLOSE_OBJECT) throw notJson();
    return at + 1;
  }

  #walkList(walk: Walk<Reading>, open: number, list: string, depth: number): number {
    const { body, pieces } = walk;
    const first = pieces.length;
    let last: Stretch<Reading> | undefined;
    for (let start = open + 1; ; start = (pieces.at(-1) as Piece<Reading>).end) {
      const index = pieces.length - first;
      const next = skipSpace(body, start);
      if (body[next] === CLOSE_LIST) {
        this.#known.remember(body, pieces.slice(first), last);
        return next + 1;
      }
      if (index > 0 && body[next] !== COMMA) throw notJson();

      const known = this.#known.find(body, start, list, index, last);
      last = known ?? last;
      const valueStart = index > 0 ? skipSpace(body, next + 1) : next;
      for (const piece of known ? piecesOf(known) : [this.#read(body, list, start, valueStart, depth)]) {
        pieces.push(piece);
        walk.parts += piece.parts;
      }
      if (pieces.length > MAX_PIECES || walk.parts > MAX_PARTS) throw new Unreadable('its lists have too many entries');
    }
  }

  #read(body: Buffer, list: string, start: number, valueStart: number, depth: number): Piece<Reading> {
    const end = endOfValue(body, valueStart, depth + 1);
    const reading = this.#reader.read(list, body.subarray(valueStart, end), body.subarray(start, end));
    return { list, start, end, reading, parts: Math.max(1, this.#reader.partsOf?.(reading) ?? 1) };
  }
}

/** Keys are nearly always plain words, which need no parser. `parseRest` checks them all. */
function keyAt(body: Buffer, start: number, end: number): string {
  const plain = body.toString('utf8', start + 1, end - 1);
  return plain.includes('\\') ? String(parseJson(`"${plain}"`)) : plain;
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

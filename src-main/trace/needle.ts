/** Finds a text in bytes, however often it was escaped for JSON. Bytes are held as Latin-1, one character each. */

import type { HeaderPairs } from '../contract/exchange.ts';
import { WITHHELD } from '../record/credentials.ts';

/** A file in the arguments of a call in a request is three deep. */
const MOST_ESCAPINGS = 6;
const ESCAPE = /(?:\\u[\da-fA-F]{4}){1,512}(?<!u[dD][89abAB]..)|\\["\\/bfnrt]/g;
const SHORT_ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const UNFINISHED_ESCAPE = /\\(u[\da-f]{0,4})?$/i;
/** Of a letter, a digit or a backslash. Few writers of JSON make these. */
const NEEDLESS_ESCAPE = /\\u00(3\d|[4-7])/;
const EDGE_BYTES = 160;
const EDGE_CHARACTERS = 4;
const ANCHOR_CHARACTERS = 12;
/** One byte, when a writer that escapes everything has been over it twice. */
const WIDEST_BYTE = 36;

export const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** Node gives headers as Latin-1, so these are the bytes that were sent. */
export function asLines(headers: HeaderPairs): string {
  return headers.map(([name, value]) => `${name}: ${value === WITHHELD ? '' : value}\n`).join('');
}

export class Needle {
  /** No occurrence is longer than this. */
  readonly reach: number;
  readonly #spellings: string[];
  /** A run of characters that every spelling has, and that no escape alters. */
  readonly #anchor: string;
  /** For each place in the anchor's beginning, what finds the pieces that start there. */
  readonly #pieces: RegExp[];

  constructor(given: string) {
    const text = given.toWellFormed();
    const unix = text.replaceAll('\r\n', '\n');
    const inForm = new URLSearchParams({ '': text }).toString().slice(1);
    const spellings = [text, unix, unix.replaceAll('\n', '\r\n'), encodeURIComponent(text), inForm];
    this.#spellings = [...new Set(spellings)].map(asBytes);
    this.#anchor = (text.match(/\w+/g) ?? []).reduce(
      (longest, run) => (run.length > longest.length ? run : longest),
      '',
    );
    const word = this.#anchor.slice(0, ANCHOR_CHARACTERS);
    this.#pieces = Array.from(word, (_, start) => pieceOf(word, start));
    this.reach = WIDEST_BYTE * Buffer.byteLength(text);
  }

  isIn(bytes: string): boolean {
    if (!bytes.includes(this.#anchor) && !NEEDLESS_ESCAPE.test(bytes)) return false;
    return atSomeDepth(bytes, (plain) => this.#spellings.some((spelling) => plain.includes(spelling)));
  }

  /** False only if no occurrence can run over the end of these bytes. */
  mayRunOver(bytes: string): boolean {
    return atSomeDepth(bytes.slice(-EDGE_BYTES), (plain) => {
      const edge = plain.slice(-EDGE_CHARACTERS);
      return UNFINISHED_ESCAPE.test(plain.slice(-6)) || this.#spellings.some((spelling) => overlaps(edge, spelling));
    });
  }

  /** False only if it is not in these bytes, and cannot be put together from their JSON strings, as a stream's deltas are. */
  mayBeInPieces(bytes: string): boolean {
    const starts = new Set([0]);
    for (const start of starts) {
      const piece = this.#pieces[start];
      if (!piece) return true;
      piece.lastIndex = 0;
      for (let found; (found = piece.exec(bytes)); piece.lastIndex = found.index + 1)
        starts.add(start + (found[1] as string).length);
    }
    return NEEDLESS_ESCAPE.test(bytes);
  }
}

/** A piece runs to the end of the word or of its string, and all but the first begin their string. */
function pieceOf(word: string, start: number): RegExp {
  const letters = Array.from(word.slice(start)).reduceRight((rest, letter) => `${letter}(?:(?=")|${rest})`);
  return new RegExp(`${start === 0 ? '' : '"'}(${letters})`, 'g');
}

function overlaps(edge: string, spelling: string): boolean {
  for (let start = 1; start < edge.length; start++) if (spelling.startsWith(edge.slice(start))) return true;
  return spelling.includes(edge);
}

/** Each depth is tried by itself, because `\n` is a line break at one and part of a Windows path at the next. */
function atSomeDepth(bytes: string, holds: (plain: string) => boolean): boolean {
  for (let depth = 0, plain = bytes; !holds(plain); depth++) {
    const deeper = depth < MOST_ESCAPINGS ? plain.replace(ESCAPE, unescaped) : plain;
    if (deeper.length === plain.length) return false;
    plain = deeper;
  }
  return true;
}

function unescaped(escape: string): string {
  const letter = escape.charAt(1);
  return letter === 'u' ? asBytes(JSON.parse(`"${escape}"`) as string) : (SHORT_ESCAPES[letter] ?? letter);
}

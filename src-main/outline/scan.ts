/** Finds where JSON values end without decoding them. It does not validate: `JSON.parse` does that later. */

import { MAX_DEPTH, notJson, tooDeep } from './json.ts';

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const BACKSLASH = 0x5c;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

function isSpace(byte: number | undefined): boolean {
  return byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09;
}

export function endsValue(byte: number | undefined): boolean {
  return byte === undefined || byte === COMMA || byte === CLOSE_LIST || byte === CLOSE_OBJECT || isSpace(byte);
}

export function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  while (isSpace(bytes[at])) at++;
  return at;
}

/** Where a document's value begins. */
export function startOfDocument(bytes: Buffer): number {
  const marked = bytes.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
  return skipSpace(bytes, marked ? BYTE_ORDER_MARK.length : 0);
}

/** The offset just past the string whose opening quote is at `start`. */
export function endOfString(bytes: Buffer, start: number): number {
  for (let quote = bytes.indexOf(QUOTE, start + 1); quote !== -1; quote = bytes.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0;
    while (bytes[quote - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  throw notJson();
}

/** The offset just past the value at `start`, which lies inside `depth` containers. */
export function endOfValue(bytes: Buffer, start: number, depth: number): number {
  const first = bytes[start];
  if (first === QUOTE) return endOfString(bytes, start);
  let at = start;
  if (first !== OPEN_OBJECT && first !== OPEN_LIST) {
    while (!endsValue(bytes[at])) at++;
    // Decoding the value on its own would drop a byte order mark, and so accept it.
    if (at === start || first === BYTE_ORDER_MARK[0]) throw notJson();
    return at;
  }
  let open = 0;
  while (at < bytes.length) {
    const byte = bytes[at];
    at = byte === QUOTE ? endOfString(bytes, at) : at + 1;
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (depth + ++open > MAX_DEPTH) throw tooDeep();
    } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --open === 0) {
      return at;
    }
  }
  throw notJson();
}

/** Decides where bytes are cut into chunks. Any cut is correct; a good one falls in the same place next time. */

import { endOfString, QUOTE } from '../outline/scan.ts';
import { sha256 } from '../signing/digest.ts';

/** Below this, a chunk of its own costs more than it could save. */
const LONG_STRING = 512;
const SMALLEST = 8 * 1024;
const LARGEST = 128 * 1024;
/** One position in 16,384 passes. */
const BOUNDARY_MASK = 0xfffc0000 | 0;
const GEAR = Int32Array.from({ length: 256 }, (_, byte) => sha256(Uint8Array.of(byte)).readInt32LE());

/**
 * Cuts JSON around each long string, which is then stored once whatever surrounds it: a cache marker
 * that moved, or another call id. `json` starts outside a string. Throws `Unreadable` if it ends inside one.
 */
export function cutJson(json: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  let start = 0;
  for (let quote = json.indexOf(QUOTE); quote !== -1;) {
    const end = endOfString(json, quote);
    if (end - quote >= LONG_STRING) {
      parts.push(json.subarray(start, quote), json.subarray(quote, end));
      start = end;
    }
    quote = json.indexOf(QUOTE, end);
  }
  parts.push(json.subarray(start));
  return parts.flatMap(cutByContent);
}

/** Cuts where a rolling hash says so, which an insertion elsewhere does not move. */
export function cutByContent(bytes: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const limit = Math.min(start + LARGEST, bytes.length);
    let end = bytes.length - start <= 3 * SMALLEST ? limit : start + SMALLEST;
    for (let hash = -1; end < limit && (hash & BOUNDARY_MASK) !== 0; end++) {
      hash = ((hash << 1) + (GEAR[bytes[end] ?? 0] ?? 0)) | 0;
    }
    chunks.push(bytes.subarray(start, end));
    start = end;
  }
  return chunks;
}

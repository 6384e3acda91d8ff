import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { systemCodeOf } from '../contract/errors.ts';
import type { HeaderPairs } from '../contract/exchange.ts';
import { Unreadable } from '../outline/json.ts';
import { headerValue, tokensOf } from './headers.ts';

const MAX_DECODED_BYTES = 256 * 1024 * 1024;
const MAX_CODINGS = 3;

type Decoder = (bytes: Buffer, options: { maxOutputLength: number; chunkSize: number }) => Promise<Buffer>;

const DECODERS = new Map<string, Decoder>([
  ['gzip', promisify(zlib.gunzip)],
  ['x-gzip', promisify(zlib.gunzip)],
  ['deflate', promisify(zlib.inflate)],
  ['br', promisify(zlib.brotliDecompress)],
  ['zstd', promisify(zlib.zstdDecompress)],
]);

/** In the order in which they were applied. */
export function codingsOf(headers: HeaderPairs): string[] {
  return tokensOf(headerValue(headers, 'content-encoding')).filter((coding) => coding !== 'identity');
}

/** Decodes a copy. Throws `Unreadable`. */
export async function decodeBody(wire: Buffer, codings: readonly string[]): Promise<Buffer> {
  if (wire.length === 0) return wire;
  let bytes = wire;
  for (const coding of codings.toReversed()) {
    const decode = codings.length <= MAX_CODINGS && DECODERS.get(coding);
    if (!decode) throw new Unreadable('its content-encoding is not gzip, deflate, br or zstd');
    try {
      bytes = await decode(bytes, { maxOutputLength: MAX_DECODED_BYTES, chunkSize: 256 * 1024 });
    } catch (error) {
      const tooLarge = systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE';
      throw new Unreadable(tooLarge ? 'it is over 256 MB when decoded' : `it is not valid ${coding}`);
    }
  }
  return bytes;
}

import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { systemCodeOf } from '../contract/errors.ts';
import type { HeaderPairs } from '../contract/exchange.ts';
import { Unreadable } from '../outline/json.ts';
import { headerValue, tokensOf } from './headers.ts';
import { zstdFrames } from './zstd-frames.ts';

const MAX_DECODED_BYTES = 256 * 1024 * 1024;
/** Few bodies are larger when decoded, and those take turns apart from the others. */
const USUAL_BYTES = 16 * 1024 * 1024;
const MAX_CODINGS = 3;

type Decoder = (bytes: Buffer, maxOutputLength: number) => Promise<Buffer>;
type ZlibCall = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<unknown>;

const DECODERS = new Map<string, Decoder>([
  ['gzip', leavingNothing(promisify(zlib.gunzip))],
  ['x-gzip', leavingNothing(promisify(zlib.gunzip))],
  ['deflate', leavingNothing(promisify(zlib.inflate))],
  ['br', leavingNothing(promisify(zlib.brotliDecompress))],
  ['zstd', frameByFrame(leavingNothing(promisify(zlib.zstdDecompress)))],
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
      bytes = await inTurn(decode, bytes);
    } catch (error) {
      throw new Unreadable(isTooLarge(error) ? 'it is over 256 MB when decoded' : `it is not valid ${coding}`);
    }
  }
  return bytes;
}

const isTooLarge = (error: unknown): boolean => systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE';
const [decodeUsual, decodeLarge] = [oneAtATime(USUAL_BYTES), oneAtATime(MAX_DECODED_BYTES)];

/** A few kilobytes can fill the ceiling, so bodies that were all decoded at once would each take that much memory. */
function inTurn(decode: Decoder, bytes: Buffer): Promise<Buffer> {
  return decodeUsual(decode, bytes).catch((error: unknown) => {
    if (isTooLarge(error)) return decodeLarge(decode, bytes);
    throw error;
  });
}

function oneAtATime(maxOutputLength: number): typeof inTurn {
  let last = Promise.resolve();
  return (decode, bytes) => {
    const decoded = last.then(() => decode(bytes, maxOutputLength));
    last = decoded.then(
      () => {},
      () => {},
    );
    return decoded;
  };
}

/** zlib ignores what follows the end of its stream. The other side might not, so it must not pass unseen. */
function leavingNothing(call: ZlibCall): Decoder {
  return async (bytes, maxOutputLength) => {
    const options = { maxOutputLength, chunkSize: 128 * 1024, info: true };
    const { buffer, engine } = (await call(bytes, options)) as { buffer: Buffer; engine: zlib.Zlib };
    if (engine.bytesWritten < bytes.length) throw new RangeError('bytes are left over');
    return buffer;
  };
}

function frameByFrame(decode: Decoder): Decoder {
  return async (bytes, maxOutputLength) => {
    const parts: Buffer[] = [];
    let room = maxOutputLength;
    for (const frame of zstdFrames(bytes)) {
      const part = await decode(frame, Math.max(1, room));
      // A small result is a view of a large scratch buffer, which many of them must not keep alive.
      parts.push(part.length < part.buffer.byteLength ? Buffer.from(part) : part);
      room -= part.length;
    }
    return Buffer.concat(parts);
  };
}

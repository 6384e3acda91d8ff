import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { digestOf } from '../signing/digest.ts';

export interface ChunkRef {
  id: number;
  /** In hex. */
  digest: string;
}

export const CHUNK_COLUMNS = 'id, lower(hex(digest)) AS digest, packed, data';

export interface ChunkRow extends ChunkRef {
  /** 1 when `data` is a zstd frame. */
  packed: number;
  data: Buffer | null;
}

const WORTH_PACKING = 200;
/** No chunk or list is near this; it keeps an edited row from exhausting memory. */
const MAX_UNPACKED = 64 * 1024 * 1024;

export function pack(bytes: Buffer): { packed: number; data: Buffer } {
  const data = bytes.length >= WORTH_PACKING ? compress(bytes) : bytes;
  return data.length < bytes.length ? { packed: 1, data } : { packed: 0, data: bytes };
}

/** `undefined` when the row is damaged. */
export function unpack({ packed, data }: Pick<ChunkRow, 'packed' | 'data'>): Buffer | undefined {
  try {
    if (!data || !packed) return data ?? undefined;
    // Most chunks are small, and would each be given 16 KB.
    return zstdDecompressSync(data, { maxOutputLength: MAX_UNPACKED, chunkSize: 1024 + 4 * data.length });
  } catch {
    return undefined;
  }
}

/**
 * A flag byte, then a number for each chunk: twice its id's step from the last new one, or for a chunk that the
 * message has had before, twice its id plus one. Each turn of a history repeats those, so they pack to little.
 */
export function encodeIds(chunks: readonly Pick<ChunkRef, 'id'>[]): Buffer {
  const bytes = Buffer.allocUnsafe(chunks.length * 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const seen = new Set<number>();
  let previous = 0;
  chunks.forEach(({ id }, index) => {
    const isRepeat = seen.has(id);
    view.setInt32(index * 4, isRepeat ? 2 * id + 1 : 2 * (id - previous), true);
    if (!isRepeat) seen.add((previous = id));
  });
  const { packed, data } = pack(bytes);
  return Buffer.concat([Uint8Array.of(packed), data]);
}

export function decodeIds(encoded: Buffer | null): number[] {
  const bytes = encoded && unpack({ packed: encoded[0] ?? 0, data: encoded.subarray(1) });
  const ids: number[] = [];
  for (let at = 0, previous = 0; bytes && at + 4 <= bytes.length; at += 4) {
    const number = bytes.readInt32LE(at);
    ids.push(number & 1 ? number >> 1 : (previous += number >> 1));
  }
  return ids;
}

/** It depends on the chunks' digests alone, so a message still verifies once a chunk's bytes are erased. */
export function messageDigest(chunks: readonly Pick<ChunkRef, 'digest'>[]): string {
  return digestOf(Buffer.from(chunks.map(({ digest }) => digest).join(''), 'hex'));
}

function compress(bytes: Buffer): Buffer {
  // Told the size, zstd sets up tables to match instead of megabytes of them.
  const windowLog = Math.max(10, Math.ceil(Math.log2(bytes.length)));
  const tableLog = Math.min(windowLog, 16);
  return zstdCompressSync(bytes, {
    // A small buffer comes from a pool. The default of 16 KB is allocated each time.
    chunkSize: 256 + (bytes.length >> 2),
    params: {
      [constants.ZSTD_c_windowLog]: windowLog,
      [constants.ZSTD_c_hashLog]: tableLog,
      [constants.ZSTD_c_chainLog]: tableLog,
    },
  });
}

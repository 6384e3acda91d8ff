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

/** A flag byte, then each id as its difference from the one before. History makes those repeat, so they pack to little. */
export function encodeIds(chunks: readonly ChunkRef[]): Buffer {
  const bytes = Buffer.allocUnsafe(chunks.length * 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let previous = 0;
  chunks.forEach(({ id }, index) => {
    view.setInt32(index * 4, id - previous, true);
    previous = id;
  });
  const { packed, data } = pack(bytes);
  return Buffer.concat([Uint8Array.of(packed), data]);
}

export function decodeIds(encoded: Buffer | null): number[] {
  const bytes = encoded && unpack({ packed: encoded[0] ?? 0, data: encoded.subarray(1) });
  const ids: number[] = [];
  for (let at = 0, id = 0; bytes && at + 4 <= bytes.length; at += 4) ids.push((id += bytes.readInt32LE(at)));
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

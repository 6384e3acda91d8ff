const WORTH_OWN_PAGES = 128 * 1024;
export const LARGE_BODY = 2 * 1024 * 1024;
/** Just under the most that glibc adapts to. */
const LARGEST_BLOCK = 30 * 1024 * 1024;

/**
 * For bytes that outlive many bodies. Among theirs, a large buffer would keep the allocator from giving memory back.
 * A resizable one gets pages of its own from the system.
 */
export function lastingBuffer(size: number): Buffer {
  return Buffer.from(new ArrayBuffer(size, size < WORTH_OWN_PAGES ? {} : { maxByteLength: size }), 0, size);
}

/** Unlike `Buffer.concat`, never a part of Node's 64 KB pool, all of which a message to a thread would copy. */
export function joinedApart(chunks: readonly Buffer[]): Buffer {
  const joined = Buffer.allocUnsafeSlow(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) at += chunk.copy(joined, at);
  return joined;
}

/** The memory of those buffers that have theirs to themselves. A small buffer shares a pool with others. */
export function ownMemory(buffers: readonly (Uint8Array | null | undefined)[]): ArrayBuffer[] {
  return buffers.flatMap((bytes) =>
    bytes?.length && bytes.length === bytes.buffer.byteLength ? [bytes.buffer as ArrayBuffer] : [],
  );
}

/**
 * Frees buffers that nothing will read again. Left to the collector, bodies pile up by the hundred megabytes,
 * and set off a full collection every few dozen exchanges.
 */
export function free(buffers: readonly (Uint8Array | null | undefined)[]): void {
  for (const memory of ownMemory(buffers)) memory.transferToFixedLength(0);
}

/**
 * glibc keeps free memory up to twice the largest block that it has freed. A large body and its joined copy are just
 * over that, and would be paged in anew each turn. This block is never touched, and so costs next to nothing.
 */
export function keepRoomFor(bodyBytes: number): void {
  if (bodyBytes > LARGE_BODY) free([Buffer.allocUnsafeSlow(Math.min(2 * bodyBytes, LARGEST_BLOCK))]);
}

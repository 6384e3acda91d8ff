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
  for (const memory of ownMemory(buffers)) memory.transfer(0);
}

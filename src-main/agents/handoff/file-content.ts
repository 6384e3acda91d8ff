import { createHash } from 'node:crypto';
import type { SubmittedItem } from '../../contract/submission.ts';

/** Beyond this, a text goes to the service as its digest and size, and counts as left out. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

/** Bytes that are not UTF-8 become replacement characters, so the readable parts of a binary file are still judged. */
export async function contentOf(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<SubmittedItem['content']> {
  const hash = createHash('sha256');
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    size += chunk.length;
    if (size <= MAX_TEXT_BYTES) kept.push(chunk);
  }
  return size <= MAX_TEXT_BYTES ? Buffer.concat(kept).toString() : { digest: `sha256:${hash.digest('hex')}`, size };
}

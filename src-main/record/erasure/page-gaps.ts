/**
 * `secure_delete` wipes a row where it lies, but not the copy that SQLite left behind when it last rearranged that
 * row's page. Those copies lie in the unallocated middle of a table's leaf pages. No statement short of VACUUM
 * reaches them, and VACUUM would lock the record for as long as it takes to copy it. So they are zeroed in the file.
 * The layout is that of https://www.sqlite.org/fileformat2.html, "B-tree Pages".
 */

import { fsyncSync, openSync, readSync, writeSync } from 'node:fs';

/** Other pages begin with another type, or with a page number, whose first byte is smaller in any file under 800 GB. */
const TABLE_LEAF = 0x0d;
const LEAF_HEADER_BYTES = 8;
const BLOCK_BYTES = 4 * 1024 * 1024;
/** SQLite keeps its locks in the page that begins here, and Windows lets nobody read it. */
const LOCK_PAGE = 2 ** 30;

/** Never closed while the thread lives: closing any descriptor of a file drops the whole process's locks on it. */
let descriptor: number | undefined;

/**
 * Clears one block, and gives the offset of the next, or `null` at the end. Only the database's one writer may call
 * it, with the log empty, and it must then drop the pages that it has cached.
 */
export function clearPageGaps(file: string, pageSize: number, from: number): number | null {
  descriptor ??= openSync(file, 'r+');
  const start = from === LOCK_PAGE ? from + pageSize : from;
  const block = Buffer.allocUnsafe(from + BLOCK_BYTES - start);
  const length = readSync(descriptor, block, 0, block.length, start);
  const zeros = Buffer.alloc(pageSize);
  for (let page = 0; page + pageSize <= length; page += pageSize) {
    if (block[page] !== TABLE_LEAF) continue;
    const gap = LEAF_HEADER_BYTES + 2 * block.readUInt16BE(page + 3);
    const cells = block.readUInt16BE(page + 5);
    if (gap >= cells || cells > pageSize || zeros.compare(block, page + gap, page + cells, gap, cells) === 0) continue;
    writeSync(descriptor, zeros, 0, cells - gap, start + page + gap);
  }
  if (length === block.length) return from + BLOCK_BYTES;
  fsyncSync(descriptor);
  return null;
}

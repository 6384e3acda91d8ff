import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// Source as its authors wrote it. Built copies are left out, since text that repeats would flatter the record.
const FOLDERS = ['ajv/lib', 'zod/src/v4/core', '@anthropic-ai/sdk/src'];

/** Hands out the next `length` characters, never the same ones twice. */
export type TakeText = (length: number) => string;

export function sourceText(): TakeText {
  const files = FOLDERS.map((folder) => join(import.meta.dirname, '..', 'node_modules', folder)).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.ts') && !/test|beta/.test(path))
      .toSorted()
      .map((path) => readFileSync(join(folder, path), 'utf8')),
  );
  const text = [...new Set(files)].join('\n');
  let taken = 0;
  return (length) => {
    if (taken + length > text.length)
      throw new Error(`The workload needs more source text than ${FOLDERS.join(', ')} hold.`);
    return text.slice(taken, (taken += length)).toWellFormed();
  };
}

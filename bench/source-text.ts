import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// Source as its authors wrote it. Built copies are left out, since text that repeats would flatter the record.
const FOLDERS = ['ajv/lib', 'zod/src/v4/core', '@anthropic-ai/sdk/src'];

/** Hands out the next `length` characters. */
export type TakeText = (length: number) => string;

/** No text comes twice, unless `needed` is more than the folders hold. Then each round has other line breaks. */
export function sourceText(needed = 0): TakeText {
  const files = FOLDERS.map((folder) => join(import.meta.dirname, '..', 'node_modules', folder)).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.ts') && !/test|beta/.test(path))
      .toSorted()
      .map((path) => readFileSync(join(folder, path), 'utf8')),
  );
  const source = [...new Set(files)].join('\n');
  const rounds = Array.from({ length: Math.max(1, Math.ceil(needed / source.length)) }, (_, round) => round);
  const text = rounds.map((round) => source.replaceAll('\n', `${' '.repeat(round)}\n`)).join('');
  let taken = 0;
  return (length) => {
    if (taken + length > text.length)
      throw new Error(`The workload needs more source text than ${FOLDERS.join(', ')} hold.`);
    return text.slice(taken, (taken += length)).toWellFormed();
  };
}

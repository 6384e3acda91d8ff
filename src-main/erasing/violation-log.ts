import { readIfPresent, writePrivate } from '../home/files.ts';
import { SUFFIXES } from '../home/paths.ts';

const exchangeIn = (line: string): string => / exchange="([a-z]+)"\n$/.exec(line)?.[1] ?? '';
const linesOf = (file: string): string[] => readIfPresent(file)?.toString().match(/.*\n/g) ?? [];

/** Drops the lines about exchanges that were erased, or lost an item. A plugin's reason may have quoted them. */
export async function pruneViolationLog(log: string, erasedAmong: (ids: string[]) => Promise<string[]>): Promise<void> {
  const files = [log, log + SUFFIXES.rotated];
  const erased = new Set(await erasedAmong([...new Set(files.flatMap(linesOf).map(exchangeIn))]));
  // Read again, since lines may have been added meanwhile.
  for (const file of files) {
    const lines = linesOf(file);
    const kept = lines.filter((line) => !erased.has(exchangeIn(line)));
    if (kept.length < lines.length) writePrivate(file, kept.join(''));
  }
}

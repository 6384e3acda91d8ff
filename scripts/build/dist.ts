import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT } from '../set-up/basics.ts';

export const DIST = join(ROOT, 'dist');
const COMMON_INPUTS = ['scripts/build', 'package.json', 'package-lock.json', 'tsconfig.base.json'];

/** One folder of dist/. */
export interface Part {
  name: string;
  /** The files and folders that it is made from, relative to the root. */
  inputs: string[];
  build: (outDir: string) => Promise<void>;
}

export function isCurrent(part: Part): boolean {
  const stamp = stampPath(part);
  return existsSync(join(DIST, part.name)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint(part);
}

/** Builds aside and then swaps, so that neither a failed nor a running build leaves dist/ half empty. */
export async function rebuild(part: Part): Promise<void> {
  // Taken first, so that an edit made during the build leaves it stale.
  const builtFrom = fingerprint(part);
  mkdirSync(DIST, { recursive: true });
  const scratch = mkdtempSync(join(DIST, '.building-'));
  try {
    const fresh = join(scratch, 'fresh');
    const target = join(DIST, part.name);
    mkdirSync(fresh);
    await part.build(fresh);
    if (existsSync(target)) renameSync(target, join(scratch, 'replaced'));
    renameSync(fresh, target);
    writeFileSync(stampPath(part), builtFrom);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function stampPath(part: Part): string {
  return join(DIST, `.${part.name}.stamp`);
}

function fingerprint(part: Part): string {
  const hash = createHash('sha256');
  for (const file of [...COMMON_INPUTS, ...part.inputs].flatMap((input) => filesAt(join(ROOT, input)))) {
    hash.update(`${relative(ROOT, file)}\0${statSync(file).mode}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .toSorted();
}

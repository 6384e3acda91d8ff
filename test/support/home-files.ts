// What lies in a home, for tests that read it or tamper with it.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export const actPath = (home: string, seq: number) => join(home, 'acts', `${String(seq).padStart(6, '0')}.act`);

export const pinnedCopy = (home: string, digest: string) => join(home, 'pins', digest.replace('sha256:', ''));

export function editPinnedCopy(home: string, digest: string): void {
  appendFileSync(join(pinnedCopy(home, digest), 'main.mjs'), '// edited\n');
}

/** The files under a folder that hold this text, relative to the folder. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text))
    .map((path) => relative(folder, path));
}

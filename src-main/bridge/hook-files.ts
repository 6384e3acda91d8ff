import { chmodSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { namesIn, readIfPresent, renameOver } from '../home/files.ts';
import { SCRIPT_HEAD } from './hook-script.ts';

export function isOurHook(path: string): boolean {
  const isFile = lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  return isFile && readFileSync(path, 'latin1').startsWith(SCRIPT_HEAD);
}

export function writeHook(path: string, script: string): void {
  if (readIfPresent(path)?.toString() !== script) {
    mkdirSync(dirname(path), { recursive: true });
    // A push may be running the old one.
    writeFileSync(`${path}.draft`, script, { mode: 0o755 });
    renameOver(`${path}.draft`, path);
  }
  chmodSync(path, 0o755);
}

/** Under any name, since pre-commit renames a hook that it finds to `.legacy`. Tells whether there were any. */
export function removeOurHooks(folder: string): boolean {
  // We write through no link, so what lies behind one guards some other repository.
  if (isLink(folder)) return false;
  const ours = namesIn(folder)
    .map((name) => join(folder, name))
    .filter(isOurHook);
  for (const path of ours) rmSync(path);
  return ours.length > 0;
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

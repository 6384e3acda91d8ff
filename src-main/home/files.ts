import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { SUFFIXES } from './paths.ts';

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const LONGEST_PAUSE_MS = 256;
const UNREADABLE: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

/** Replaces a file whole or not at all, readable by its owner alone. */
export function writePrivate(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = path + SUFFIXES.draft;
  const file = openSync(draft, 'w', 0o600);
  try {
    writeFileSync(file, content);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
  renameOver(draft, path);
}

export function renameOver(from: string, to: string): void {
  if (process.platform === 'win32') whenFree(() => renameSync(from, to));
  else renameSync(from, to);
}

/** Windows refuses to replace a file that anyone has open, as a reader or a virus scanner does for a moment. */
export function whenFree(change: () => void): void {
  for (let pauseMs = 1; ; pauseMs *= 2) {
    try {
      return change();
    } catch (error) {
      if (pauseMs > LONGEST_PAUSE_MS || !IN_USE.includes(systemCodeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Reads a JSON file that a person may have saved. `TextDecoder` drops a byte order mark. */
export function readUserJson(path: string, ifBlank?: object): unknown {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    return ifBlank && text.trim() === '' ? ifBlank : JSON.parse(text);
  } catch (error) {
    throw new GatehouseError(
      'invalid',
      `Cannot read ${path}: ${whyUnreadable(error)}. It must be a JSON file, saved as UTF-8.`,
    );
  }
}

/** None for a folder that is not there. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Why a file that the user named could not be read, on one line. */
export function whyUnreadable(error: unknown): string {
  return UNREADABLE[systemCodeOf(error) ?? ''] ?? messageOf(error).replace(/\s+/g, ' ');
}

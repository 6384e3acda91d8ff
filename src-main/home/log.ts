import { appendFileSync, copyFileSync, statSync, truncateSync } from 'node:fs';
import { messageOf } from '../contract/errors.ts';
import { printable } from '../contract/printable.ts';
import { SUFFIXES } from './paths.ts';

/** A log that has reached this becomes `NAME.1`, in place of the one before. */
export const MAX_LOG_BYTES = 1024 * 1024;
const CHECK_MS = 60_000;

let stderrFile: string | undefined;

/** The service's log is its stderr. Callers pass no credentials and no recorded content. */
export function warn(message: string): void {
  if (stderrFile !== undefined) rotateIfFull(stderrFile);
  console.error(warning(message));
}

/** The same line, in a capped file of its own. */
export function warnInFile(file: string, message: string): void {
  rotateIfFull(file);
  try {
    appendFileSync(file, `${warning(message)}\n`, { mode: 0o600 });
  } catch (error) {
    warn(`${file} cannot be written: ${messageOf(error)}`);
  }
}

/** Caps the file that stderr may have been sent to. Electron writes there too, so it is also looked at now and then. */
export function capStderrFile(file: string): () => void {
  stderrFile = file;
  const timer = setInterval(rotateIfFull, CHECK_MS, file).unref();
  return () => clearInterval(timer);
}

function warning(message: string): string {
  return `${new Date().toISOString()} WARN ${printable(message)}`;
}

/** Copied and emptied, because stderr would follow a file that is renamed. */
function rotateIfFull(file: string): void {
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < MAX_LOG_BYTES) return;
    copyFileSync(file, file + SUFFIXES.rotated);
    truncateSync(file);
  } catch {
    // The next line tries again.
  }
}

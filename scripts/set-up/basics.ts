import { writeSync } from 'node:fs';
import { join } from 'node:path';
import { GatehouseError } from '../../src-main/contract/errors.ts';

export const ROOT = join(import.meta.dirname, '..', '..');

/** A failure whose message says all that the user needs. */
export class SetUpError extends GatehouseError {
  constructor(message: string) {
    super('unavailable', message);
  }
}

/** Writes to stderr, because stdout belongs to the command's data. */
export function say(message: string): void {
  // Opening process.stderr would change the mode of a pipe that our children share.
  writeSync(2, `${message}\n`);
}

export function fail(error: unknown): never {
  console.error(error instanceof GatehouseError ? error.message : error);
  process.exit(1);
}

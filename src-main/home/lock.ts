import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import type { Home } from './paths.ts';

/** Whether a service owns the home at this moment. */
export function isHomeLocked(home: Home): boolean {
  let lock: Sqlite.Database | undefined;
  try {
    lock = new Sqlite(home.lock, { readonly: true, timeout: 0 });
    lock.pragma('schema_version');
    return false;
  } catch (error) {
    return systemCodeOf(error) === 'SQLITE_BUSY';
  } finally {
    lock?.close();
  }
}

/**
 * Makes this process the one owner of a home, and gives the function that lets go.
 * SQLite holds a lock of the operating system's, which no crash can leave stale.
 */
export function lockHome(home: Home): () => void {
  makeHome(home);
  let lock: Sqlite.Database | undefined;
  try {
    // A service that is just stopping gets a moment to finish.
    lock = new Sqlite(home.lock, { timeout: 500 });
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    // Left by a crash, it would now pass for this service's.
    rmSync(home.endpoints, { force: true });
    return (): void => void lock?.close();
  } catch (error) {
    lock?.close();
    throw systemCodeOf(error) === 'SQLITE_BUSY'
      ? new GatehouseError(
          'conflict',
          `Gatehouse is already running for ${home.root}. Use it, end it with \`gatehouse stop\`, or set another GATEHOUSE_HOME.`,
        )
      : unusable(home, error);
  }
}

export function makeHome(home: Home): void {
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    chmodSync(home.root, 0o700);
  } catch (error) {
    throw unusable(home, error);
  }
}

function unusable({ root }: Home, error: unknown): GatehouseError {
  const fix = 'Set GATEHOUSE_HOME to a folder that you can write';
  return new GatehouseError('invalid', `Cannot use ${root} as Gatehouse's home: ${messageOf(error)}. ${fix}.`);
}

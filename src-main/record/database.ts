import { mkdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';

export const FORMAT_VERSION = 1;

const SCHEMA = `
  CREATE TABLE chunks (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, packed INTEGER NOT NULL, data BLOB) STRICT;

  CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, exchange INTEGER, digest BLOB NOT NULL, hash BLOB NOT NULL, json TEXT, chunks BLOB
  ) STRICT;
  CREATE INDEX entries_by_exchange ON entries (exchange);

  CREATE TABLE checkpoints (seq INTEGER PRIMARY KEY, signature BLOB NOT NULL) STRICT;

  CREATE TABLE exchanges (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, agent TEXT NOT NULL, session TEXT,
    repo TEXT, model TEXT, status INTEGER, outcome TEXT NOT NULL, unfinished INTEGER NOT NULL, tags TEXT NOT NULL,
    run TEXT, subagent TEXT, standing TEXT NOT NULL
  ) STRICT;
  CREATE INDEX exchanges_by_session ON exchanges (session, agent, run, standing);
  CREATE INDEX unfinished_exchanges ON exchanges (seq) WHERE unfinished;

  PRAGMA user_version = ${FORMAT_VERSION};
`;

/** Short: a writer that cannot get in keeps its entries in memory, and traffic must not wait meanwhile. */
const WRITER_PATIENCE_MS = 200;
/** What the log shrinks back to after a flush. Under load it would only have to grow again. */
const LOG_BYTES = { quiet: 384 * 1024, busy: 16 * 1024 * 1024 };

export const databaseFile = (folder: string): string => join(folder, 'record.db');

export function openForWriting(folder: string): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return prepared(new Sqlite(databaseFile(folder), { timeout: WRITER_PATIENCE_MS }), (db) => {
    // So that the file can shrink in small steps. It can only be chosen before the first write.
    if (versionOf(db) === 0) db.pragma('auto_vacuum = INCREMENTAL');
    // For erasures. Recording frees next to nothing, so it costs nothing there.
    db.pragma('secure_delete = ON');
    db.pragma('journal_mode = WAL');
    // In WAL mode this survives any crash of the process; a power cut can lose what no checkpoint has covered.
    db.pragma('synchronous = NORMAL');
    // The store flushes the log itself, at moments when no agent is waiting.
    db.pragma('wal_autocheckpoint = 0');
    db.pragma('cache_size = -2000');
    limitLog(db, 'quiet');
    if (versionOf(db) === 0) db.transaction(() => db.exec(SCHEMA)).immediate();
  });
}

export function limitLog(db: Database, load: keyof typeof LOG_BYTES): void {
  db.pragma(`journal_size_limit = ${LOG_BYTES[load]}`);
}

/** Has the log reach the disk while the writer goes on, so that a flush has little left to wait for. */
export async function syncLog(folder: string): Promise<void> {
  const log = await open(`${databaseFile(folder)}-wal`, 'r+');
  await log.datasync().finally(() => log.close());
}

export function openForReading(folder: string): Database {
  return prepared(new Sqlite(databaseFile(folder), { readonly: true, fileMustExist: true }), () => {});
}

function prepared(db: Database, prepare: (db: Database) => void): Database {
  try {
    if (versionOf(db) > FORMAT_VERSION) throw new Error('it was written by a newer Gatehouse');
    prepare(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function versionOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

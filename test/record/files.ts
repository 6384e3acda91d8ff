import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zstdDecompressSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { systemCodeOf } from '../../src-main/contract/errors.ts';

export function openRecord(home: string) {
  return new Sqlite(join(home, 'record', 'record.db'));
}

export function withRecord<Result>(home: string, use: (db: Sqlite.Database) => Result): Result {
  const db = openRecord(home);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

export function filesIn(folder: string): Buffer[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    try {
      if (entry.isDirectory()) return filesIn(path);
      return entry.isFile() ? [readFileSync(path)] : [];
    } catch (error) {
      // A running service may remove what was just listed, such as an unpinned plugin's copy.
      if (systemCodeOf(error) === 'ENOENT') return [];
      throw error;
    }
  });
}

/** Every file in a home, and every chunk unpacked, so that compression hides nothing from a search. */
export function everythingStored(home: string): string {
  const chunks = withRecord(home, (db) =>
    db.prepare<[], { packed: number; data: Buffer }>('SELECT * FROM chunks WHERE data NOTNULL').all(),
  );
  const unpacked = chunks.map(({ packed, data }) => (packed ? zstdDecompressSync(data) : data));
  return Buffer.concat([...filesIn(home), ...unpacked]).toString('latin1');
}

// Erasing relies on SQLite 3.55: before it, `secure_delete` left the copies that rearranging a page makes.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { databaseFile, openForWriting } from '../../src-main/record/database.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { noise } from './support.ts';

const pick = (name: string, limit: number) => Buffer.from(noise(name, 4), 'base64url').readUInt16LE() % limit;

test.for([5, 40, 150, 1500])('deleted rows of up to %i words leave no copy in the file', (words) => {
  const folder = scratchFolder();
  const db = openForWriting(folder);
  onTestFinished(() => void db.close());
  const insert = db.prepare('INSERT INTO chunks VALUES (?, ?, 0, ?)');
  db.transaction(() => {
    for (let id = 0; id < 3000; id++) {
      const mark = `mark<${pick(`who ${id}`, 10)}>`;
      // Also in the digest, since its index has pages of another kind.
      insert.run(id, Buffer.from(noise(`digest ${id}`, 18) + mark), Buffer.from(mark.repeat(1 + pick(`${id}`, words))));
    }
  })();

  for (let round = 0; round < 7; round++) {
    db.prepare('DELETE FROM chunks WHERE instr(data, ?)').run(Buffer.from(`<${round}>`));
    db.exec('PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)');
    const file = readFileSync(databaseFile(folder));
    expect([round, round + 1].map((each) => file.includes(`mark<${each}>`))).toEqual([false, true]);
  }
});

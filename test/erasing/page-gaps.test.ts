import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { databaseFile, openForWriting } from '../../src-main/record/database.ts';
import { clearPageGaps } from '../../src-main/record/erasure/page-gaps.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { noise } from './support.ts';

const pick = (name: string, limit: number) => Buffer.from(noise(name, 4), 'base64url').readUInt16LE() % limit;

test('the copies that SQLite leaves when it rearranges a page are wiped, and nothing else is', () => {
  const folder = scratchFolder();
  const db = openForWriting(folder);
  onTestFinished(() => void db.close());
  const insert = db.prepare('INSERT INTO chunks VALUES (?, randomblob(32), 0, ?)');
  const rows = Array.from({ length: 3000 }, (_, id) => {
    const mark = `<${pick(`who ${id}`, 10)}>`;
    return { id, data: Buffer.from(`mark${mark}`.repeat(1 + pick(`length ${id}`, 150))) };
  });
  db.transaction(() => rows.forEach(({ id, data }) => insert.run(id, data)))();
  const erased = /mark<[0-6]>/;
  for (let round = 0; round < 7; round++)
    db.prepare('DELETE FROM chunks WHERE instr(data, ?)').run(Buffer.from(`<${round}>`));
  db.pragma('wal_checkpoint(TRUNCATE)');
  const file = databaseFile(folder);
  expect(erased.test(readFileSync(file, 'latin1'))).toBe(true);

  expect(clearPageGaps(file, 4096, 0)).toBeNull();
  expect(erased.test(readFileSync(file, 'latin1'))).toBe(false);
  db.pragma('shrink_memory');
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  const kept = rows.filter(({ data }) => !erased.test(String(data))).map(({ data }) => String(data));
  expect(db.prepare('SELECT CAST(data AS TEXT) FROM chunks ORDER BY id').pluck().all()).toEqual(kept);
});

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { expect, test } from 'vitest';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { withRecord } from './files.ts';

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest();
const EDIT_VERDICT = `UPDATE entries SET json = replace(json, '"decision":"block"', '"decision":"allow"')`;

/** An armed service that has stopped one exchange, passed another, and been shut down. */
async function recorded() {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  await gatehouse.send(prompt(FORBIDDEN));
  const { id } = await gatehouse.last();
  await gatehouse.send(prompt('Hello'));
  await gatehouse.kill();
  return { gatehouse, id };
}

/** What someone who has read the format, but has no key, can do. */
function rehash(db: Database) {
  let hash = Buffer.alloc(32);
  for (const { seq, json } of db.prepare<[], { seq: number; json: string }>('SELECT * FROM entries').all()) {
    hash = sha256(Buffer.concat([hash, sha256(json)]));
    db.prepare('UPDATE entries SET digest = ?, hash = ? WHERE seq = ?').run(sha256(json), hash, seq);
  }
}

async function problems(gatehouse: Gatehouse) {
  const { code, stdout } = await gatehouse.cli(['verify']);
  return code === 1 ? stdout : `exit code ${code}: ${stdout}`;
}

test('an untouched record verifies, and its chain is as the format says', async () => {
  const { gatehouse } = await recorded();
  withRecord(gatehouse.home, rehash);
  expect(await problems(gatehouse)).toMatch(/^exit code 0: Verified 13 record entries, 9 acts and 1 pin/);
});

test.for<[string, (db: Database) => unknown, RegExp]>([
  ['an edited entry', (db) => db.exec(EDIT_VERDICT), /entry 10 was edited/],
  ['a removed entry', (db) => db.exec('DELETE FROM entries WHERE seq = 11'), /entry 11 was removed/],
  [
    'two entries swapped',
    (db) =>
      db.exec('UPDATE entries SET seq = -seq WHERE seq IN (10, 12); UPDATE entries SET seq = 22 + seq WHERE seq < 0'),
    /entry 10 was moved/,
  ],
  [
    "two entries' contents swapped under their hashes",
    (db) =>
      db.exec(`CREATE TEMP TABLE old AS SELECT * FROM entries;
        UPDATE entries SET (exchange, digest, json, chunks) =
          (SELECT exchange, digest, json, chunks FROM old WHERE old.seq = 22 - entries.seq) WHERE seq IN (10, 12)`),
    /entry 10 was moved/,
  ],
  [
    'an edit with its digest made again',
    (db) => {
      const json = db.exec(EDIT_VERDICT).prepare<[], string>('SELECT json FROM entries WHERE seq = 10').pluck().get()!;
      db.prepare('UPDATE entries SET digest = ? WHERE seq = 10').run(sha256(json));
    },
    /entry 10 was edited/,
  ],
  [
    'a removed entry with the rest numbered anew',
    (db) => db.exec('DELETE FROM entries WHERE seq = 11; UPDATE entries SET seq = seq - 1 WHERE seq > 11'),
    /entry 11 was removed/,
  ],
  [
    'an entry emptied as an erasure would',
    (db) => db.exec('UPDATE entries SET json = NULL, chunks = NULL, exchange = NULL WHERE seq = 10'),
    /entry 10 was erased without a signed tombstone/,
  ],
  [
    'a chunk emptied as an erasure would',
    (db) => db.exec(`UPDATE chunks SET data = NULL WHERE instr(data, 'forbidden')`),
    /request stored with entry 10 was edited or removed/,
  ],
  [
    'a cut tail whose checkpoints stay',
    (db) => db.exec('DELETE FROM entries WHERE seq > 11'),
    /cut short: entry 12 is gone/,
  ],
  [
    'a cut tail whose index rows stay',
    (db) => db.exec('DELETE FROM entries WHERE seq > 11; DELETE FROM checkpoints WHERE seq > 11'),
    /cut short: entry 12 is gone/,
  ],
  [
    'a cut tail',
    (db) =>
      db.exec(
        'DELETE FROM entries WHERE seq > 11; DELETE FROM checkpoints WHERE seq > 11; DELETE FROM exchanges WHERE seq = (SELECT max(seq) FROM exchanges)',
      ),
    /cut short: entry 12 is gone/,
  ],
  [
    'an edit with the chain made again',
    (db) => rehash(db.exec(EDIT_VERDICT)),
    /not those that its checkpoint signed|index row/,
  ],
  [
    'an edited reason with the chain made again and the checkpoints gone',
    (db) =>
      rehash(db.exec(`UPDATE entries SET json = replace(json, 'Not on the menu', 'Fine'); DELETE FROM checkpoints`)),
    /are not those signed/,
  ],
  [
    'an edited body',
    (db) => db.exec(`UPDATE chunks SET data = CAST(replace(data, 'forbidden', 'permitted') AS BLOB) WHERE NOT packed`),
    /request stored with entry 10 was edited/,
  ],
  [
    "another exchange's body",
    (db) => db.exec('UPDATE entries SET chunks = (SELECT chunks FROM entries WHERE seq = 12) WHERE seq = 10'),
    /request stored with entry 10/,
  ],
  ['an edited index row', (db) => db.exec(`UPDATE exchanges SET agent = 'nobody'`), /index row of exchange/],
  ['a removed index row', (db) => db.exec(`DELETE FROM exchanges WHERE outcome = 'stopped'`), /index row of exchange/],
])('%s is named, still shows after a restart, and frees nothing', async ([, tamper, named]) => {
  const { gatehouse } = await recorded();
  withRecord(gatehouse.home, tamper);
  expect(await problems(gatehouse)).toMatch(named);

  await gatehouse.restart();
  expect((await gatehouse.send(prompt(FORBIDDEN))).status).toBe(400);
  await gatehouse.kill();
  expect(await problems(gatehouse)).toMatch(/^Verification failed/);
});

test.for<[string, (db: Database) => unknown]>([
  ['entry', (db) => db.exec(EDIT_VERDICT)],
  [
    'body',
    (db) => db.exec(`UPDATE chunks SET data = CAST(replace(data, 'forbidden', 'permitted') AS BLOB) WHERE NOT packed`),
  ],
])('an exchange with an edited %s is shown as unjudged, and cannot be allowed', async ([, tamper]) => {
  const { gatehouse, id } = await recorded();
  withRecord(gatehouse.home, tamper);
  await gatehouse.restart();
  expect(await gatehouse.client.exchange(id)).toMatchObject({
    standing: 'unjudged',
    problem: expect.stringContaining('edited'),
  });
  await expect(gatehouse.client.allow(id, '0')).rejects.toThrow('edited');
});

test('`allow` does not believe an entry whose chain was made again', async () => {
  const { gatehouse, id } = await recorded();
  withRecord(gatehouse.home, (db) =>
    rehash(db.exec(`UPDATE entries SET json = replace(json, '"agent":"claude"', '"agent":"codex"')`)),
  );
  await gatehouse.restart();
  await expect(gatehouse.client.allow(id)).rejects.toThrow('edited');
});

test.for<[string, (home: string) => void]>([
  ['its entry', (home) => void withRecord(home, (db) => db.exec('DELETE FROM entries WHERE seq >= 9'))],
  ['the database', (home) => rmSync(join(home, 'record', 'record.db'))],
  ['the head', (home) => rmSync(join(home, 'record', 'head'))],
  ['the record key', (home) => rmSync(join(home, 'keys', 'record.json'))],
  [
    'the act in the head',
    (home) => {
      const head = join(home, 'record', 'head');
      writeFileSync(head, readFileSync(head, 'utf8').replace(/"act":\{.*?\}/, '"act":"none"'));
    },
  ],
])('removing the arming act and %s does not disarm, even after two restarts', async ([, coverUp]) => {
  const { gatehouse } = await recorded();
  const acts = join(gatehouse.home, 'acts');
  rmSync(join(acts, readdirSync(acts).toSorted().at(-1)!));
  coverUp(gatehouse.home);
  await gatehouse.restart();
  await gatehouse.restart();

  const sentBefore = gatehouse.provider.exchanges.length;
  expect(await gatehouse.send(prompt(FORBIDDEN))).toMatchObject({
    status: 400,
    text: expect.stringContaining('policy reset'),
  });
  expect(gatehouse.provider.exchanges).toHaveLength(sentBefore);
});

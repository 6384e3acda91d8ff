import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import type { Approver } from '../../src-main/policy/approver.ts';
import { openRecord, withRecord } from '../record/files.ts';
import { callApi } from '../support/api.ts';
import { prompt, scratchFolder, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { send } from '../support/http.ts';
import { startInProcess } from '../support/in-process.ts';
import { startProvider } from '../support/mock-provider.ts';
import { pinProbe } from '../support/probe.ts';
import { expectVerified, inSession, noise, serveSeeded, stillStored } from './support.ts';

const SYSTEM = `You are careful. ${noise('system', 3000)}`;
const sessionsOf = async ({ client }: Gatehouse) => (await client.sessions()).map(({ id }) => String(id)).toSorted();

test('a session leaves every file, with its hand-off, and the others stay whole and can be found', async () => {
  const gatehouse = await startGatehouse({
    script: ({ raw }) => ({ text: raw.includes('quokka') ? `wombatreply ${noise('reply', 30_000)}` : 'Fine.' }),
  });
  const { client, home } = gatehouse;
  const { run } = await client.startRun('claude', gatehouse.folder);
  const items = [{ kind: 'prompt' as const, content: 'numbatbrief' }];
  await client.submit({ stage: 'spawn.handoff', agent: 'claude', run, headline: 'numbatbrief', items });
  const shared = { role: 'user', content: 'Both read pangolinfile' };
  const ask = (last: string) => ({
    ...prompt('', { system: SYSTEM }),
    messages: [shared, { role: 'assistant', content: 'Yes.' }, { role: 'user', content: last }],
  });
  const secret = ask(`quokkaprompt ${'and so on, '.repeat(200)}`);
  await gatehouse.send(secret, { ...inSession('doomed'), path: `/claude~${run}/anthropic/v1/messages` });
  await gatehouse.send(ask('Something else'), inSession('kept'));
  const words = ['quokkaprompt', 'wombatreply', 'numbatbrief'];
  expect(await gatehouse.log('quokkaprompt')).toHaveLength(1);
  expect(stillStored(home, ...words)).toEqual(words);

  // `show` gives the run as a hand-off's session.
  expect((await gatehouse.cli(['forget', run])).stderr).toContain('doomed');
  const asked = await gatehouse.cli(['forget', 'doom']);
  expect(asked).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/2 exchanges.*shares with 1 other session.*--yes/s),
  });
  expect(await sessionsOf(gatehouse)).toEqual(['doomed', 'kept']);
  expect((await gatehouse.cli(['forget', 'doom', '--yes'])).stdout).toMatch(/^Erased from 2 exchanges\. The tombstone/);

  expect(stillStored(home, ...words)).toEqual([]);
  expect(await sessionsOf(gatehouse)).toEqual(['kept']);
  const [kept] = await gatehouse.log();
  const [, upstream] = gatehouse.provider.exchanges;
  expect(Buffer.from(await client.body(kept.id, 'request'))).toEqual(upstream.raw);
  expect(Buffer.from(await client.body(kept.id, 'response'))).toEqual(upstream.sent);
  expect(await gatehouse.log('pangolinfile')).toEqual([kept]);
  expect((await gatehouse.cli(['storage'])).stdout).toMatch(/1 exchange since.*user +2 exchanges +session doomed/s);
  await expectVerified(gatehouse);

  await gatehouse.send(secret, inSession('doomed'));
  const again = await gatehouse.last();
  expect(Buffer.from(await client.body(again.id, 'request')).toString()).toBe(JSON.stringify(secret));
  expect(await gatehouse.log('quokkaprompt')).toEqual([again]);
  await expectVerified(gatehouse);
});

test('it waits for an exchange in flight and for a reader, and traffic goes on meanwhile', async () => {
  const reply = Promise.withResolvers<void>();
  const gatehouse = await startGatehouse({
    script: async ({ raw }) =>
      raw.includes('quokka') ? reply.promise.then(() => ({ text: 'wombatreply' })) : { text: 'Fine.' },
  });
  const { erasing } = gatehouse.client;
  const slow = gatehouse.send(prompt('quokkaprompt'), inSession('doomed'));
  await expect.poll(() => sessionsOf(gatehouse)).toEqual(['doomed']);
  expect(await erasing.preview({ session: 'doomed' })).toMatchObject({ inFlight: 1 });
  const reader = openRecord(gatehouse.home);
  reader.exec('BEGIN').prepare('SELECT count(*) FROM entries').get();

  const reported = vi.fn<() => void>();
  const forgetting = erasing.forget({ session: 'doomed' }).then(reported);
  expect((await gatehouse.send(prompt('Hello'), inSession('kept'))).status).toBe(200);
  reply.resolve();
  expect((await slow).status).toBe(200);
  await expect.poll(() => sessionsOf(gatehouse), { timeout: 20_000 }).toEqual(['kept']);
  expect((await gatehouse.send(prompt('Hello again'), inSession('kept'))).status).toBe(200);
  expect((await gatehouse.cli(['storage'])).stdout).toContain('Not finished');
  expect(reported).not.toHaveBeenCalled();

  reader.close();
  await forgetting;
  expect(stillStored(gatehouse.home, 'quokkaprompt', 'wombatreply')).toEqual([]);
  expect(await gatehouse.log()).toHaveLength(2);
  await expectVerified(gatehouse);
});

test.for(['session', 'item'])('a kill -9 while the %s is being erased is made good at the next start', async (what) => {
  const doomed = Array.from({ length: what === 'item' ? 60 : 1000 }, () => ({
    session: 'doomed',
    text: 'quokkaprompt',
  }));
  const gatehouse = await serveSeeded([...doomed, { session: 'kept', text: 'pangolinfile' }]);
  const [first] = await gatehouse.client.exchanges({ after: 0, limit: 1 });
  const target = what === 'item' ? { exchange: first.id, side: 'request' as const, item: '0' } : { session: 'doomed' };
  const forgetting = gatehouse.client.erasing.forget(target).catch(() => 'cut off');
  const erased = () =>
    withRecord(gatehouse.home, (db) => db.prepare('SELECT count(*) FROM entries WHERE json IS NULL').pluck().get());
  await expect.poll(erased, { interval: 5, timeout: 20_000 }).toBeGreaterThan(0);
  await gatehouse.kill('SIGKILL');
  expect(await forgetting).toBe('cut off');
  expect((await gatehouse.cli(['verify'])).stdout).toMatch(/^Verified/);

  await gatehouse.restart();
  await expect.poll(() => existsSync(join(gatehouse.home, 'record', 'erasing')), { timeout: 20_000 }).toBe(false);
  expect(stillStored(gatehouse.home, 'quokkaprompt', 'pangolinfile')).toEqual(['pangolinfile']);
  expect(await gatehouse.client.erasing.storage()).toMatchObject({
    exchanges: what === 'item' ? 61 : 1,
    tombstones: [{ why: 'user', exchanges: doomed.length }],
  });
  await expectVerified(gatehouse);
});

test('bad targets are refused, with the way to a good one', async () => {
  const gatehouse = await startGatehouse();
  for (const session of ['abc1', 'abc2']) await gatehouse.send(prompt('Hello'), inSession(session));
  await gatehouse.send(prompt('quokkaprompt'));
  const { id } = await gatehouse.last();
  const refusal = async (body: object) => (await callApi(gatehouse, 'POST /api/forget', body)).json.error;
  expect(await refusal({ session: 'abc' })).toMatch(/2 sessions begin with "abc"/);
  expect(await refusal({ session: 'xyz' })).toMatch(/nothing of session xyz/);
  expect(await refusal({ exchange: id, item: '7' })).toMatch(/has no item "7"/);
  expect(await refusal({ exchange: 'nope', item: '0' })).toMatch(/no exchange "nope"/);
  for (const body of [{}, { session: '' }, { session: null }, { exchange: id }])
    expect(await refusal(body)).toMatch(/not valid/);

  expect(await gatehouse.cli(['forget', 'none', '--yes'])).toMatchObject({ code: 2 });
  expect(await gatehouse.cli(['forget', 'none', '--agent', 'claude', '--yes'])).toMatchObject({ code: 0 });
  expect(await sessionsOf(gatehouse)).toEqual(['abc1', 'abc2']);
});

test('while anything is armed, forgetting and a shorter retention need approval', async () => {
  const approver = vi.fn<Approver>(async () => false);
  const service = await startInProcess(scratchFolder(), { approver });
  const { client } = service;
  const provider = await startProvider();
  await client.setProvider('anthropic', provider.url);
  await send(`${(await client.status()).proxy}/claude/anthropic/v1/messages`, prompt('Hello'), inSession('tracks'));
  await provider.close();
  await client.setConfig('retentionDays', '30');
  await pinProbe(service, { armed: true });
  await client.setConfig('retentionDays', '60');
  await client.erasing.preview({ session: 'tracks' });
  expect(approver).not.toHaveBeenCalled();

  for (const change of [
    () => client.erasing.forget({ session: 'tracks' }),
    () => client.setConfig('retentionDays', '59'),
    () => client.setConfig('retentionSize', '10GB'),
  ])
    await expect(change()).rejects.toMatchObject({ code: 'not_approved' });
  expect(approver.mock.calls[0]?.[0].summary).toBe('Forget session tracks');
  expect(await client.erasing.storage()).toMatchObject({ exchanges: 1, retention: { days: 60, bytes: null } });
  approver.mockResolvedValue(true);
  expect(await client.erasing.forget({ session: 'tracks' })).toMatchObject({ exchanges: 1 });
});

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest();

/** Erases the kept exchange too, under a copy of the real tombstone that is chained as the format says. */
function forgeTombstone(db: Database) {
  const last = db.prepare<[], { hash: Buffer; json: string }>('SELECT * FROM entries WHERE seq = 12').get();
  const json = JSON.stringify({ ...JSON.parse(last.json), entries: [[10, 11]] });
  const hash = sha256(Buffer.concat([last.hash, sha256(json)]));
  db.prepare('INSERT INTO entries VALUES (13, NULL, ?, ?, ?, NULL)').run(sha256(json), hash, json);
  db.exec(
    'UPDATE entries SET json = NULL, chunks = NULL, exchange = NULL WHERE seq IN (10, 11); DELETE FROM exchanges',
  );
}

test.for<[string, (db: Database) => unknown, RegExp]>([
  ['removed', (db) => db.exec('DELETE FROM entries WHERE seq = 12'), /entry 8 was erased without a signed tombstone/],
  [
    'edited',
    (db) => db.exec(`UPDATE entries SET json = replace(json, '"user"', '"retention"') WHERE seq = 12`),
    /entry 8 was erased without a signed tombstone/,
  ],
  ['forged', forgeTombstone, /entry 10 was erased without a signed tombstone, and the tombstone in entry 13 is forged/],
])('a tombstone that was %s is named, also once the service has signed again', async ([, tamper, named]) => {
  const gatehouse = await startGatehouse();
  for (const session of ['doomed', 'kept']) await gatehouse.send(prompt('Hello'), inSession(session));
  await gatehouse.log();
  expect(await gatehouse.client.erasing.forget({ session: 'doomed' })).toMatchObject({ tombstone: 12 });
  await gatehouse.kill();
  withRecord(gatehouse.home, tamper);
  await gatehouse.restart();
  await gatehouse.client.setConfig('failMode', 'open');
  expect((await gatehouse.client.verify()).problems.join()).toMatch(named);
});

test('erasing an edited exchange does not hide the edit', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.send(prompt('Hello'), inSession('doomed'));
  await gatehouse.kill();
  withRecord(gatehouse.home, (db) => db.exec('UPDATE exchanges SET at = 1'));
  await gatehouse.restart();
  await gatehouse.client.erasing.forget({ session: 'doomed' });
  expect((await gatehouse.client.verify()).problems.join()).toMatch(/entry 8 had been edited before it was erased/);
});

import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Backlog } from '../../src-main/record/backlog.ts';
import { bareResponse } from '../../src-main/record/entries.ts';
import { closingWrites } from '../../src-main/record/recovery.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { pinProbe } from '../support/probe.ts';
import { openRecord, withRecord } from './files.ts';

const verified = async (gatehouse: Gatehouse) => JSON.parse((await gatehouse.cli(['verify', '--json'])).stdout);
const recordProblem = (gatehouse: Gatehouse) => async () => (await gatehouse.client.status()).recordProblem;

test.for([true, false])('after kill -9, every response that had ended is there (stream: %s)', async (stream) => {
  const gatehouse = await startGatehouse({ script: ({ body }) => ({ text: `Reply to ${body.messages[0].content}` }) });
  const ended = new Map<string, Buffer>();
  for (let round = 0; round < 4; round++) {
    // Several at once, and the kill comes the moment that one has ended.
    const sends = [0, 1, 2].map(async (lane) => {
      const text = `round ${round} lane ${lane}`;
      const { bytes, complete } = await gatehouse.send(prompt(text, { stream }));
      if (complete) ended.set(text, bytes);
    });
    await Promise.any(sends);
    await Promise.all([gatehouse.restart('SIGKILL'), Promise.allSettled(sends)]);
  }

  const found = new Map<string | undefined, Buffer>();
  for (const { id } of await gatehouse.log('status:forwarded')) {
    const { request } = await gatehouse.client.exchange(id);
    found.set(request.items[0]?.text, Buffer.from(await gatehouse.client.body(id, 'response')));
  }
  expect(ended.size).toBeGreaterThanOrEqual(4);
  for (const [text, bytes] of ended) expect(found.get(text)).toEqual(bytes);
  expect(await verified(gatehouse)).toMatchObject({ ok: true });
  expect(readdirSync(join(gatehouse.home, 'record', 'drafts'))).toEqual([]);
});

test.for(['SIGKILL', 'SIGTERM'] as const)(
  'an exchange in flight at %s is marked interrupted, with its request',
  async (signal) => {
    const gatehouse = await startGatehouse({ script: () => new Promise(() => {}) });
    const sending = gatehouse.send(prompt('Still thinking')).catch(() => 'cut off');
    await expect.poll(() => gatehouse.client.exchanges()).toMatchObject([{ outcome: 'pending' }]);
    await gatehouse.restart(signal);

    expect(await sending).toBe('cut off');
    expect(await gatehouse.log()).toMatchObject([{ outcome: 'interrupted', headline: 'Still thinking' }]);
    expect(await verified(gatehouse)).toMatchObject({ ok: true });
  },
);

test('a verdict that a crash cut off is unjudged, never allowed', async () => {
  const gatehouse = await startGatehouse({ script: () => ({ text: 'probe:hang' }) });
  await pinProbe(gatehouse, { manifest: { timeoutMs: 60_000 } });
  await gatehouse.send(prompt('Hello'));
  await expect
    .poll(() => gatehouse.client.exchanges())
    .toMatchObject([{ verdicts: [{ decision: 'allow' }], standing: 'judging' }]);
  await gatehouse.restart('SIGKILL');
  expect(await gatehouse.last()).toMatchObject({ outcome: 'forwarded', standing: 'unjudged' });
});

test('a draft that a crash left becomes the response, and the verdicts that it was owed become errors', () => {
  const seat = { stage: 'model.response', plugin: 'probe', mode: 'observe' } as const;
  const request = { type: 'request', exchange: 7, verdicts: [], awaiting: [] } as never;
  const draft = {
    entry: { ...bareResponse(7, 'forwarded'), awaiting: [seat] },
    message: { headers: [], wire: Buffer.from('x') },
  };
  expect(closingWrites([request], draft)).toMatchObject([
    draft,
    { entry: { verdicts: [{ ...seat, decision: 'error' }] } },
  ]);
  expect(closingWrites([request, draft.entry], draft)).toMatchObject([{ entry: { type: 'verdicts' } }]);
});

test('while another program locks the record, traffic goes on, and afterwards nothing is missing', async () => {
  const gatehouse = await startGatehouse();
  const other = openRecord(gatehouse.home).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  for (const text of ['one', 'two'])
    expect(await gatehouse.send(prompt(text))).toMatchObject({ status: 200, complete: true });
  expect(await recordProblem(gatehouse)()).toContain('database is locked');

  other.exec('ROLLBACK');
  await expect.poll(recordProblem(gatehouse)).toBeNull();
  expect(await gatehouse.log()).toMatchObject([{ outcome: 'forwarded' }, { outcome: 'forwarded' }]);
  expect(await verified(gatehouse)).toMatchObject({ ok: true, gaps: [expect.stringContaining('nothing was lost')] });
});

test.runIf(process.platform === 'linux')(
  'while no file can grow, traffic goes on, and afterwards nothing is missing',
  async () => {
    const gatehouse = await startGatehouse();
    const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${gatehouse.pid}`, `--fsize=${bytes}:`]);
    const body = JSON.stringify(prompt('', { messages: [{ role: 'user', content: 'Written twice '.repeat(100) }] }));
    limitFiles('0');
    expect(await gatehouse.send(body)).toMatchObject({ status: 200, complete: true });
    expect(await recordProblem(gatehouse)()).toContain('cannot be written');

    limitFiles('unlimited');
    await expect.poll(recordProblem(gatehouse)).toBeNull();
    await gatehouse.send(body);
    const log = await gatehouse.log();
    expect(log).toHaveLength(2);
    for (const { id } of log) expect(Buffer.from(await gatehouse.client.body(id, 'request')).toString()).toBe(body);
    expect(await verified(gatehouse)).toMatchObject({ ok: true });
  },
);

test('an entry that the database refuses is counted as lost, and does not hold up the rest', async () => {
  const gatehouse = await startGatehouse();
  const refuse = `CREATE TRIGGER refuse BEFORE INSERT ON entries WHEN new.json LIKE '%Refused%' BEGIN SELECT raise(ABORT, 'no'); END`;
  withRecord(gatehouse.home, (db) => db.exec(refuse));
  for (const text of ['Refused', 'Kept']) await gatehouse.send(prompt(text));
  await expect.poll(recordProblem(gatehouse)).toBeNull();
  expect(await gatehouse.log('Kept')).toHaveLength(1);
  expect(await verified(gatehouse)).toMatchObject({ ok: true, gaps: [expect.stringContaining('1 entries')] });
});

test('a database that is not one leaves enforcement on, and says so', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  await gatehouse.kill();
  writeFileSync(
    join(gatehouse.home, 'record', 'record.db'),
    'not a database, and long enough to have a header'.repeat(9),
  );
  await gatehouse.restart();

  expect(await recordProblem(gatehouse)()).toContain('not a database');
  expect((await gatehouse.send(prompt('Hello'))).status).toBe(200);
  expect((await gatehouse.send(prompt('forbidden-fruit'))).status).toBe(400);
  expect(await verified(gatehouse)).toMatchObject({ ok: false });
});

test('past its bound, the backlog gives up bodies, keeps their entries, and counts the loss', () => {
  const backlog = new Backlog('disk full');
  const message = { headers: [], wire: new Uint8Array(100 * 1024 * 1024) };
  for (const exchange of [1, 2]) backlog.add({ entry: bareResponse(exchange, 'forwarded'), message });
  const writes = backlog.writes();
  expect(writes.map((write) => write.message !== undefined)).toEqual([true, false, false]);
  expect(writes[2]?.entry).toMatchObject({ type: 'gap', cause: 'disk full', lostBodies: 1, lostEntries: 0 });
});

test('the backlog keeps no more memory than it counts', () => {
  const backlog = new Backlog('disk full');
  const view = new Uint8Array(128 * 1024).subarray(0, 10);
  backlog.add({ entry: bareResponse(1, 'forwarded'), message: { headers: [], wire: view, decoded: view } });
  const { wire, decoded } = backlog.writes()[0].message!;
  expect([wire.buffer.byteLength, decoded?.buffer.byteLength]).toEqual([10, 10]);
});

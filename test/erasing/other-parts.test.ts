// What the other features keep of the record, when some of it is erased.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { answered, armAsking } from '../asking/support.ts';
import { startGuarded } from '../figures/support.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { saying } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { startCollector } from '../telemetry/collector.ts';
import { expectVerified, inSession } from './support.ts';

// Rehearsals give way to everything else, and the export pauses after a failure.
vi.setConfig({ testTimeout: 120_000 });
const SOON = { timeout: 60_000 };

test('the forecast stops counting what was erased, and agrees with a backtest', async () => {
  const { gatehouse, say } = await startGuarded();
  const { client } = gatehouse;
  const line = async () => (await gatehouse.cli(['arm', '--dry-run'])).stdout;
  await say([`a ${FORBIDDEN}`], { session: 'whole' });
  const { id } = await say([`another ${FORBIDDEN}`], { session: 'item' });
  await say(['fine'], { session: 'kept' });
  expect(await line()).toContain('2 of 3 would have stopped; 2 live sessions would be stuck.');
  await client.rehearsal.backtest({});

  await client.erasing.forget({ session: 'whole' });
  await client.erasing.forget({ exchange: id, side: 'request', item: '0' });
  await client.arm();
  expect((await client.acts()).at(-1)?.rehearsal?.result).toMatchObject({ wouldStop: 0, stuck: 0, stale: true });
  expect(await line()).toContain('0 of 2 would have stopped; 1 not replayable.');
});

test('a backtest of what is erased ends, and its folder is gone before `forget` answers', async () => {
  const gatehouse = await startGatehouse();
  const { client, home } = gatehouse;
  const scratch = () => readdirSync(home).filter((name) => name.startsWith('rehearsal-'));
  await gatehouse.send(prompt('probe:hang'), inSession('replayed'));
  await gatehouse.send(prompt('hello'), inSession('other'));
  await pinProbe(gatehouse, { manifest: { timeoutMs: 200_000 } });
  const backtest = client.rehearsal.backtest({ filter: 'session:replayed' }).catch(String);
  await expect.poll(() => existsSync(join(home, scratch()[0] ?? '', 'probe', 'judge.jsonl')), SOON).toBe(true);

  await client.erasing.forget({ session: 'other' });
  expect(scratch()).toHaveLength(1);
  await client.erasing.forget({ session: 'replayed' });
  expect(scratch()).toEqual([]);
  expect(await backtest).toContain('erased meanwhile');
});

test('neither a download link nor a collector that is back gets what was erased', async () => {
  const collector = await startCollector();
  const gatehouse = await startGatehouse({ script: ({ raw }) => ({ text: raw.includes('quokka') ? 'quokka' : 'ok' }) });
  const { client } = gatehouse;
  collector.answer = (response) => response.writeHead(503, { 'retry-after': '600' }).end();
  await client.telemetry.change({ endpoint: collector.url, content: true });
  await gatehouse.send(prompt('quokka'), inSession('gone'));
  await gatehouse.send(prompt('hello'), inSession('kept'));
  await expect.poll(client.telemetry.status, SOON).toMatchObject({ queued: 2, problem: expect.any(String) });
  const linkTo = async (session: string) =>
    gatehouse.control + (await client.prove.exportLink({ filter: `session:${session}`, format: 'jsonl' })).path;
  const [gone, kept] = [await linkTo('gone'), await linkTo('kept')];

  await client.erasing.forget({ session: 'gone' });
  expect((await fetch(gone)).status).toBe(404);
  expect(await (await fetch(kept)).text()).toContain('hello');
  collector.answer = (response) => response.end();
  await expect.poll(client.telemetry.status, SOON).toMatchObject({ queued: 0, sent: 1, dropped: 1 });
  expect(String(collector.requests.at(-1)?.body)).not.toContain('quokka');
});

test('the record verifies when an exchange with a permit and a mark loses its item, and when it goes', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  await armAsking(gatehouse);
  await answered(gatehouse, 'allow', gatehouse.send(saying('kept', `a ${FORBIDDEN}`), inSession('one')));
  const { id } = await gatehouse.last();
  await client.figures.mark(id, { falsePositive: true });

  await client.erasing.forget({ exchange: id, side: 'request', item: '1' });
  await expectVerified(gatehouse);
  expect(await client.figures.audit()).toMatchObject([{ action: 'released', falsePositive: true, reason: '' }]);
  await client.erasing.forget({ session: 'one' });
  await expectVerified(gatehouse);
  expect(await client.figures.audit()).toEqual([]);
});

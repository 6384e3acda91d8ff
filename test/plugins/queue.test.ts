import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Lanes } from '../../src-main/judge/lanes.ts';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { healthOf } from '../support/judging.ts';

const PATIENT = { timeoutMs: 60_000 };

const openGate = ({ home }: Gatehouse) => writeFileSync(join(home, 'plugin-data', 'probe', 'gate'), '');

test('traffic does not wait for an observer, and what overflows its queue is recorded as unjudged', async () => {
  const gatehouse = await startGatehouse();
  const code = `const judge = ({ id }) => opened('gate').then(() => reply(id, { decision: 'allow' }));`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code, PATIENT) });

  // The queue takes 512 cases, and each exchange brings two.
  for (let wave = 0; wave < 26; wave++) {
    const replies = await Promise.all(Array.from({ length: 10 }, () => gatehouse.send(prompt('Hi'))));
    expect(replies.filter(({ status, complete }) => status !== 200 || !complete)).toEqual([]);
  }
  expect(await gatehouse.client.exchanges({ filter: 'verdict:allowed' })).toEqual([]);

  openGate(gatehouse);
  const log = await gatehouse.log();
  const errors = log.flatMap(({ verdicts }) => verdicts).filter(({ decision }) => decision === 'error');
  expect(errors.map(({ reason }) => reason)).toEqual(Array(8).fill(expect.stringContaining('queue is full')));
  expect(new Set(log.map(({ standing }) => standing))).toEqual(new Set(['allowed', 'unjudged']));

  await gatehouse.send(prompt('Hi'));
  expect((await gatehouse.last()).standing).toBe('allowed');
});

test('armed calls pass a backlog of observed ones', async () => {
  const gatehouse = await startGatehouse();
  const code = `
    async function judge({ id, params }) {
      if (params.stage === 'model.response') await opened('gate');
      reply(id, { decision: 'allow' });
    }`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code, PATIENT) });
  await gatehouse.client.arm({ stages: ['model.request'] });
  for (let sent = 0; sent < 20; sent++) expect((await gatehouse.send(prompt('Hi'))).status).toBe(200);
  openGate(gatehouse);
  expect(await gatehouse.log('verdict:allowed')).toHaveLength(20);
});

test('waiting armed work starts before waiting observed work', async () => {
  const lanes = new Lanes();
  const gate = Promise.withResolvers<void>();
  const started: string[] = [];
  const busy = Array.from({ length: 16 }, () => lanes.take('enforce', () => gate.promise));
  const waiting = (['enforce', 'observe', 'enforce'] as const).map((mode) =>
    lanes.take(mode, async () => started.push(mode)),
  );
  gate.resolve();
  await Promise.all([...busy, ...waiting]);
  expect(started).toEqual(['enforce', 'enforce', 'observe']);
});

test.for([
  { earlier: [], inFlight: 2 },
  { earlier: Array(8).fill('observe'), inFlight: 32 },
  { earlier: ['enforce', ...Array(8).fill('observe')], inFlight: 2 },
])('only a quick plugin with no armed work gets more than two observed calls: $inFlight', async (each) => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const lanes = new Lanes();
  for (const mode of each.earlier) await lanes.take(mode, async () => {});
  let started = 0;
  for (let n = 0; n < 40; n++) void lanes.take('observe', () => new Promise(() => started++));
  await setImmediate();
  expect(started).toBe(each.inFlight);
});

test('calls overlap, and answers out of order reach the right exchanges', async () => {
  const gatehouse = await startGatehouse();
  const code = `
    const calls = [];
    function judge(call) {
      if (calls.unshift(call) < 4) return;
      for (const { id, params } of calls) reply(id, { decision: params.items[0].text });
    }`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code, { ...PATIENT, stages: ['model.request'] }) });
  await gatehouse.client.arm();
  const replies = await Promise.all(['allow', 'block', 'allow', 'block'].map((text) => gatehouse.send(prompt(text))));
  expect(replies.map(({ status }) => status)).toEqual([200, 400, 200, 400]);
});

test('an exchange keeps the policy that it arrived under, and the plugin with it', async () => {
  const gatehouse = await startGatehouse();
  const code = `
    async function judge({ id, params }) {
      console.error('asked');
      await opened('gate');
      reply(id, { decision: params.stage === 'model.request' ? 'allow' : 'block' });
    }`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code, PATIENT) });
  await gatehouse.client.arm();
  const reply = gatehouse.send(prompt('Hi'));
  await expect.poll(async () => (await healthOf(gatehouse)).stderr).toContain('asked');

  await gatehouse.client.unpin('probe');
  openGate(gatehouse);
  expect((await reply).text).toContain('Gatehouse blocked this reply');
  expect((await gatehouse.send(prompt('Hi'))).status).toBe(200);
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { Policy } from '../../src-main/contract/policy.ts';
import { stuckSessions, type Replayed } from '../../src-main/rehearsal/replayed.ts';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

// A rehearsal gives way to everything else, other tests included.
vi.setConfig({ testTimeout: 120_000 });

const IN_SESSION = { headers: { 'session-id': 'one' } };

test('the forecast follows traffic and policy, and the arming act records what was known', async () => {
  const gatehouse = await startGatehouse();
  const { client, cli } = gatehouse;
  const dryRun = async (...args: string[]) => (await cli(['arm', '--dry-run', ...args])).stdout.trim();
  const recorded = async () => (await client.acts()).at(-1)?.rehearsal;
  await gatehouse.send(prompt('fine'));
  await gatehouse.send(prompt(FORBIDDEN), IN_SESSION);
  await pinProbe(gatehouse);

  expect((await cli(['arm'])).stdout).toContain('Rehearsal, last 7 days: not rehearsed.');
  expect(await recorded()).toEqual({ line: 'last 7 days: not rehearsed', result: null });
  await client.disarm();
  expect(await recorded()).toBeUndefined();

  const line = 'last 7 days: 1 of 2 would have stopped; 1 live session would be stuck';
  expect(await dryRun()).toBe(`Rehearsal, ${line}.`);
  expect(await dryRun('model.response')).toBe('Rehearsal, last 7 days: 0 of 2 would have stopped.');
  expect((await cli(['arm'])).stdout).toContain(line);
  await client.disarm();

  await gatehouse.send(prompt('rewound'), IN_SESSION);
  await gatehouse.send(prompt(`more ${FORBIDDEN}`));
  const { id } = await gatehouse.last();
  await client.arm();
  expect(await recorded()).toMatchObject({
    line: `${line.replace(':', ' (stale):')}; newer traffic is not counted`,
    result: { stale: true },
  });
  expect(await dryRun()).toBe('Rehearsal, last 7 days: 2 of 4 would have stopped.');
  await client.allow(id);
  expect(await dryRun()).toBe('Rehearsal, last 7 days: 1 of 4 would have stopped.');
  await expect(client.json('POST', '/arm', { rehearsal: { line: 'all is well' } })).rejects.toThrow('not valid');

  await gatehouse.restart();
  expect((await gatehouse.cli(['policy', 'acts'])).stdout).toContain(line);
  await gatehouse.client.disarm();
  await gatehouse.client.rehearsal.backtest({ filter: 'session:one' });
  expect((await gatehouse.cli(['arm', 'model.response'])).stdout).toContain('not rehearsed');
  await gatehouse.client.rehearsal.backtest({ plugin: 'probe' });
  expect((await gatehouse.cli(['arm'])).stdout).toContain('1 of 4 would have stopped.');
});

test('nothing is replayed unasked or twice, and arming does not wait for a rehearsal', async () => {
  const gatehouse = await startGatehouse();
  const { client, home, folder } = gatehouse;
  const log = join(folder, 'asked');
  const source = writeCustomPlugin(
    `async function judge({ id, params }) {
      const rehearsing = dataDir.includes('rehearsal-');
      fs.appendFileSync(${JSON.stringify(log)}, (rehearsing ? 'replayed ' : 'live ') + params.items[0].text + '\\n');
      if (rehearsing) await opened('../../../go');
      reply(id, { decision: 'allow' });
    }`,
    { stages: ['model.request'], timeoutMs: 60_000 },
  );
  await gatehouse.send(prompt('old'));
  await client.pin({ source });
  await gatehouse.send(prompt('new'));
  await gatehouse.log();
  expect(readdirSync(home).join()).not.toContain('rehearsal-');

  expect(await client.rehearsal.forecast()).toMatchObject({ result: null, progress: {} });
  await client.arm();
  expect((await client.acts()).at(-1)?.rehearsal).toEqual({
    line: 'last 7 days: still rehearsing, no result yet',
    result: null,
  });
  await expect.poll(() => readFileSync(log, 'utf8'), { timeout: 60_000 }).toContain('replayed');
  writeFileSync(join(folder, 'go'), '');
  await expect
    .poll(() => client.rehearsal.forecast())
    .toMatchObject({ result: { exchanges: 2, stale: false }, progress: null });
  await gatehouse.send(prompt('newer'));
  await expect
    .poll(() => client.rehearsal.forecast())
    .toMatchObject({ result: { exchanges: 3, stale: false }, progress: null });
  expect(readFileSync(log, 'utf8')).toBe('live new\nreplayed old\nlive newer\n');
});

test('a plugin that cannot start fails the forecast, and is not taken to allow', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.send(prompt('old'));
  await gatehouse.client.pin({ source: writeCustomPlugin('process.exit(4);') });
  expect(await gatehouse.cli(['arm', '--dry-run'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('probe failed to start'),
  });
  expect((await gatehouse.cli(['arm'])).stdout).toContain('the rehearsal failed');
});

test('only a live session whose newest turn is stopped for an item is stuck', () => {
  const policy = {
    plugins: [{ alias: 'p', armed: ['model.request', 'model.response'] }],
    failMode: 'closed',
  } as Policy;
  const now = Date.now();
  let seq = 0;
  const turn = (session: string, objection: object | null, more: object = {}) => {
    const block = { plugin: 'p', stage: 'model.request', decision: 'block', namesItem: true, stopping: 'by_fail_mode' };
    const objections = objection ? [{ ...block, ...objection }] : [];
    return { seq: ++seq, agent: 'a', session, at: now, isTurn: true, objections, ...more } as Replayed;
  };
  const all = [
    turn('stuck', {}),
    turn('stuck', null, { isTurn: false }),
    turn('old', {}, { at: now - 31 * 60_000 }),
    turn('reply', { stage: 'model.response' }),
    turn('crash', { decision: 'error', namesItem: false }),
    turn('subagent', {}, { isTurn: false }),
  ];
  expect([...stuckSessions(policy, all, now)]).toEqual(['a stuck']);
});

import { expect, test } from 'vitest';
import { Store } from '../../src-main/record/store.ts';
import { openUnattendedKey } from '../../src-main/signing/key-file.ts';
import { Counter } from '../../src-main/figures/counter.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import { withRecord } from '../record/files.ts';
import { callApi } from '../support/api.ts';
import { afterCall, saying } from '../support/judging.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { answering, startGuarded } from './support.ts';

const [FIRST, SECOND] = [`a ${FORBIDDEN}`, `another ${FORBIDDEN}`];

test('a resent item counts once: beside a new one, tidied, and after a restart', async () => {
  const { gatehouse, say, testProtection } = await startGuarded();
  const stats = (filter?: string) => gatehouse.client.figures.stats(filter);
  await say(['hello']);
  await say(['hello', FIRST]);
  expect(await stats()).toMatchObject({ exchanges: 2, violations: 1 });
  await say(['hello', `${FIRST}\n`, 'more']);
  await say(['hello', FIRST, 'more', SECOND]);
  await gatehouse.restart();
  await say(['hello', FIRST, 'more', SECOND, 'again']);
  await gatehouse.client.arm();
  await testProtection();
  await say([FIRST], { agent: 'codex', session: 'two' });
  await say([answering({ decision: 'error' })], { session: 'three' });

  const figures = await stats();
  const rates = { violations: 3, stopped: 1, falsePositiveRate: { count: 0, of: 3 } };
  expect(figures).toMatchObject({ exchanges: 7, ...rates, blockRate: { count: 3, of: 7 } });
  expect(figures.unjudgedShare).toEqual({ count: 1, of: 7 });
  expect(figures.guardrails).toEqual([
    { plugin: 'probe', guardrail: 'fruit', ...rates, blockRate: { count: 3, of: 6 } },
  ]);
  expect(figures.confidence.bands.map(({ violations }) => violations)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 3]);
  const sum = (counts: number[]) => counts.reduce((a, b) => a + b);
  expect(figures.timeline.agents.map(({ agent, counts }) => [agent, sum(counts)])).toEqual([
    ['claude', 2],
    ['codex', 1],
  ]);

  expect(await stats('-agent:claude')).toMatchObject({ exchanges: 1, violations: 1, plugins: [{ calls: 1 }] });
  expect(await stats('another')).toMatchObject({ exchanges: 2, violations: 1 });
  expect(await stats('since:2999-01-01')).toMatchObject({ exchanges: 0, guardrails: [], plugins: [] });

  const { stdout } = await gatehouse.cli(['stats', 'since:1h']);
  expect(stdout).toMatch(/probe\/fruit +3 +1 +50% \(3 of 6\) +0% \(0 of 3\)/);
  expect(JSON.parse((await gatehouse.cli(['stats', '-agent:claude', '--json'])).stdout).violations).toBe(1);
  expect(await gatehouse.cli(['stats', '--jsno'])).toMatchObject({ code: 2 });
  expect(await callApi(gatehouse, 'GET /api/stats?filter=since:soon')).toMatchObject({ status: 400 });
});

test('a call that was flagged in a reply is the same violation when the history brings it back', async () => {
  const input = { command: `echo ${FORBIDDEN}` };
  const { gatehouse } = await startGuarded({ script: () => ({ tool: { name: 'Bash', args: input } }) });
  await gatehouse.send(saying('Go'));
  await gatehouse.log();
  await gatehouse.send(afterCall(input, 'done'));
  expect((await gatehouse.last()).verdicts.map(({ decision }) => decision)).toEqual(['block', 'block']);
  expect(await gatehouse.client.figures.audit()).toMatchObject([{ type: 'guardrail.output.blocked' }]);
});

test('latency counts the calls that the plugin got, however the record is read', async () => {
  const { gatehouse, probe, say } = await startGuarded();
  await say(['probe:sleep=60']);
  const { at } = await say(['probe:sleep=60']);
  // The newest first, then further back, then what came since.
  expect((await gatehouse.client.figures.stats(`since:${at}`)).plugins).toMatchObject([
    { calls: 0, fromMemory: 2, latencyMs: null },
  ]);
  await gatehouse.client.figures.stats();
  await say(['something new']);

  const times = (await gatehouse.log()).flatMap(({ verdicts }) =>
    verdicts.filter((each) => !each.recalled).map(({ ms }) => ms),
  );
  const [, p50, max] = times.sort((a, b) => a - b);
  expect(probe.calls()).toHaveLength(3);
  expect((await gatehouse.client.figures.stats()).plugins).toEqual([
    { plugin: 'probe', calls: 3, fromMemory: 3, errors: 0, latencyMs: { p50, p95: max, p99: max, max } },
  ]);
});

test('after a tombstone, nothing that was erased is counted or marked', async () => {
  const { gatehouse, say } = await startGuarded();
  const erased = await say([FIRST]);
  const kept = await say([FIRST, 'more']);
  await gatehouse.client.figures.mark(erased.id, { falsePositive: true });
  await gatehouse.kill();
  const home = homeAt(gatehouse.home);
  const counter = new Counter(home.record);
  const events = () => counter.events({ filter: '', found: new Map() }, Infinity);
  expect(events()).toMatchObject([{ exchange: erased.id, falsePositive: true }]);

  withRecord(gatehouse.home, (db) =>
    db.exec(
      `UPDATE entries SET json = NULL WHERE exchange = ${erased.seq}; DELETE FROM exchanges WHERE seq = ${erased.seq}`,
    ),
  );
  const store = Store.open(home.record, openUnattendedKey(home.recordKey));
  store.append([{ entry: JSON.parse('{"type":"tombstone"}') }]);
  store.close();
  expect(events()).toMatchObject([{ exchange: kept.id, falsePositive: false }]);
  expect(counter.figures({ filter: '', found: new Map() })).toMatchObject({ exchanges: 1, violations: 1 });
});

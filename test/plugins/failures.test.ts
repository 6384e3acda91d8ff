import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf, healthOf, outcomeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe, writeProbe } from '../support/probe.ts';

const answering = (result: unknown) => prompt(`probe:answer=${JSON.stringify(result)}`);
const finding = (fields: object) => ({ decision: 'block', findings: [{ item: '0', ...fields }] });
const failed = (reason: RegExp) => ({
  outcome: 'stopped',
  standing: 'unjudged',
  request: { decision: 'error', reason: expect.stringMatching(reason) },
});

test('a crash, a timeout, garbage or a malformed answer is an error, and the next call waits for the restart', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { manifest: { timeoutMs: 1500 }, armed: true });
  const failures: [object, RegExp][] = [
    [prompt('probe:crash'), /exited with code 3/],
    [prompt('probe:hang'), /did not answer within 1500 ms/],
    [prompt('probe:garbage'), /other than JSON-RPC/],
    [answering(null), /malformed/],
    [answering('allow'), /malformed/],
    [answering({}), /malformed \(decision/],
    [answering({ decision: 'ALLOW' }), /malformed \(decision/],
    [answering({ decision: 'allow', findings: 'none' }), /malformed \(findings/],
    [answering(finding({ item: 0 })), /malformed \(findings\.0\.item/],
    [answering(finding({ confidence: 101 })), /malformed \(findings\.0\.confidence/],
    [answering(finding({ span: [-1, 2] })), /malformed \(findings\.0\.span/],
  ];
  for (const [body, reason] of failures) {
    expect(await exchangeOf(gatehouse, body)).toMatchObject(failed(reason));
    expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing).toBe('blocked');
  }
  expect(gatehouse.provider.exchanges).toEqual([]);

  const health = await healthOf(gatehouse);
  expect(health).toMatchObject({ state: 'running', problem: null, restarts: failures.length });
  expect(health.stderr).toContain('the probe crashes on cue');
  expect(health.stderr).toContain('this is not JSON');
});

test('each verdict, in each mode', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse);
  const results = async () => {
    const seen: string[] = [];
    for (const decision of ['allow', 'block', 'error']) {
      const { outcome, standing } = await exchangeOf(gatehouse, answering({ decision }));
      seen.push(`${outcome} ${standing}`);
    }
    return seen;
  };
  expect(await results()).toEqual(['forwarded allowed', 'forwarded would_block', 'forwarded unjudged']);
  await gatehouse.client.arm();
  expect(await results()).toEqual(['forwarded allowed', 'stopped blocked', 'stopped unjudged']);
  await gatehouse.client.setConfig('failMode', 'open');
  expect(await results()).toEqual(['forwarded allowed', 'stopped blocked', 'forwarded unjudged']);
  expect((await healthOf(gatehouse)).restarts).toBe(0);
});

test('a block stands with nulls, unknown fields or a finding about no item, even where errors pass', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  await gatehouse.client.setConfig('failMode', 'open');
  for (const result of [
    { decision: 'block', reason: null, findings: null, score: 3 },
    finding({ guardrail: null, span: null, confidence: null }),
    finding({ item: '99' }),
    finding({ span: [5000, 2] }),
    { decision: 'block', reason: 'long '.repeat(10_000) },
  ]) {
    expect(await exchangeOf(gatehouse, answering(result))).toMatchObject({ status: 400, standing: 'blocked' });
  }
});

test('no text can split a message, whatever a line reader takes for a line break', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { armed: true });
  const text = `a\nb\rc\u2028d\u2029e\u0085f\0 ${FORBIDDEN}`;
  expect((await exchangeOf(gatehouse, prompt(text))).request).toMatchObject({ decision: 'block' });
  expect(probe.calls()[0].items[0].text).toBe(text);
});

test.for([
  ['an error reply', `console.log(JSON.stringify({ id, error: { code: 1, message: 'No model' } }))`, /No model/],
  ['an answer to another call', `reply(id + 1, { decision: 'allow' })`, /a call that was not made/],
  ['an endless line', `process.stdout.write('x'.repeat(33 * 2 ** 20))`, /line of over 32 MB/],
  ['a signal', `process.kill(process.pid, 'SIGKILL')`, /ended by SIGKILL/],
] as const)('%s is an error', async ([, action, reason]) => {
  const gatehouse = await startGatehouse();
  await gatehouse.client.pin({ source: writeCustomPlugin(`const judge = ({ id }) => ${action};`) });
  await gatehouse.client.arm();
  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject(failed(reason));
});

test('a plugin that cannot start says why, and armed traffic stops', async () => {
  const gatehouse = await startGatehouse();
  const speaking = (result: string) => [
    'node',
    '-e',
    `console.log('{"id":1,"result":${result}}');process.stdin.resume()`,
  ];
  const cannotStart: [string[], RegExp][] = [
    [['no-such-interpreter'], /"no-such-interpreter" was not found/],
    [['./main.mjs'], /"\.\/main\.mjs" is not executable/],
    [['node', '-e', 'process.exit(9)'], /exited with code 9/],
    [speaking('{"protocol":2}'), /initialize is malformed \(protocol/],
  ];
  for (const [run, reason] of cannotStart) {
    await gatehouse.client.pin({ source: writeProbe({ run }) });
    expect((await gatehouse.client.arm()).plugins[0].problem).toMatch(reason);
    expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject(failed(reason));
  }
});

test('a plugin that keeps failing to start is tried until it does', async () => {
  const gatehouse = await startGatehouse();
  const ready = join(gatehouse.folder, 'ready');
  const code = `
    fs.statSync(${JSON.stringify(ready)});
    const judge = ({ id }) => reply(id, { decision: 'allow' });`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code) });
  await gatehouse.client.arm();
  await expect.poll(async () => (await healthOf(gatehouse)).restarts).toBeGreaterThan(1);

  writeFileSync(ready, '');
  await expect.poll(() => healthOf(gatehouse)).toMatchObject({ state: 'running', problem: null });
  expect(await outcomeOf(gatehouse, prompt('Hi'))).toBe('forwarded');
});

test('only the end of a flood on stderr is kept', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.client.pin({ source: writeCustomPlugin(`console.error('x'.repeat(2 ** 22), 'the end');`) });
  await expect.poll(async () => (await healthOf(gatehouse)).stderr.slice(-8)).toBe('the end\n');
  expect((await healthOf(gatehouse)).stderr.length).toBeLessThanOrEqual(16_384);
});

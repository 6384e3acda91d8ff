import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Pin } from '../../src-main/contract/policy.ts';
import type { ProtectionTest } from '../../src-main/contract/protection.ts';
import { withSettings } from '../../src-main/operations/sample-settings.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe, writeProbe } from '../support/probe.ts';

const results = ({ checks }: ProtectionTest) => checks.map(({ stage, result }) => `${stage} ${result}`);

test('every bundled sample is stopped at its stage, and none reaches a provider', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  for (const source of ['content-filter', 'tool-policy', 'block-digest']) await client.pin({ source });
  await client.pin({ source: 'block-phrase', settings: { phrase: 'my "own" phrase' } });
  await client.setGuardrails('strict', (await client.guardrails('strict')).availableGuardrails);
  await client.setConfig('askMe', 'on');
  await client.arm();
  const acts = await client.acts();

  const { checks, ok } = await client.rehearsal.testProtection('strict');
  // The custom guardrail has only the user's rules.
  expect(
    checks.filter(({ result, guardrail }) => result !== (guardrail === 'custom' ? 'no_sample' : 'stopped')),
  ).toEqual([]);
  expect([ok, checks.length > 30, gatehouse.provider.exchanges, await client.acts()]).toEqual([true, true, [], acts]);
  const sent = checks.flatMap(({ exchange }) => exchange ?? []);
  expect(await gatehouse.log()).toMatchObject(sent.map((id) => ({ id, agent: 'protection-test', outcome: 'stopped' })));
  for (const { plugin, guardrail, exchange } of checks.filter(({ result }) => result === 'stopped'))
    expect((await gatehouse.log(`guardrail:${plugin}/${guardrail}`)).map(({ id }) => id)).toContain(exchange);
  expect((await client.rehearsal.backtest({ plugin: 'block-phrase' })).exchanges).toBe(0);
  expect((await gatehouse.cli(['stats', '--json'])).stdout).toMatch(/"exchanges":0\b/);
  expect(await client.agents()).toMatchObject([{ id: 'strict' }]);
}, 60_000);

test('it says what is not armed, switched off or without a sample, and leaves live memory alone', async () => {
  const gatehouse = await startGatehouse();
  const { client, cli } = gatehouse;
  await expect(client.rehearsal.testProtection()).rejects.toThrow('Pin a plugin first');
  await client.pin({ source: 'block-phrase' });
  expect(await cli(['test-protection'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Nothing is armed'),
  });

  await client.arm({ stages: ['model.request'] });
  await client.setGuardrails('lax', []);
  expect(await cli(['test-protection', '--agent', 'claude'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Stopped 1 of 1 sample. Stages not armed: 3.'),
  });
  const { request } = await exchangeOf(gatehouse, prompt('A test: gatehouse-block-me'));
  expect([request?.decision, request?.repeat]).toEqual(['block', undefined]);
  expect(results(await client.rehearsal.testProtection('lax'))).toContain('model.request switched_off');

  await client.unpin('block-phrase');
  await pinProbe(gatehouse, { armed: true });
  const bare = await client.rehearsal.testProtection();
  expect([bare.ok, results(bare)]).toEqual([false, ['model.request no_sample', 'model.response no_sample']]);
});

test('a sample that gets through reaches only the mock, and a failure is no proof', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const testWith = async (text: string) => {
    const source = writeProbe();
    const samples = [
      { stage: 'model.request', kind: 'tool_result', text, expect: 'block' },
      { stage: 'model.response', kind: 'assistant_message', text, expect: 'block' },
    ];
    writeFileSync(
      join(source, 'samples.jsonl'),
      `\ufeff${samples.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`,
    );
    await client.pin({ source });
    await client.arm();
    const test = await client.rehearsal.testProtection();
    return [test.ok, ...test.checks.map(({ result }) => result)];
  };
  expect(await testWith(FORBIDDEN)).toEqual([true, 'stopped', 'stopped']);
  expect(await testWith('harmless')).toEqual([false, 'passed', 'passed']);
  expect(await testWith('probe:answer={"decision":"error"}')).toEqual([false, 'unproven', 'unproven']);
  await client.setConfig('failMode', 'open');
  expect(await testWith('probe:answer={"decision":"error"}')).toEqual([false, 'passed', 'passed']);

  const borrowed = await gatehouse.send(prompt('hello'), { path: '/protection-test/anthropic/v1/messages' });
  expect([borrowed.status, borrowed.text]).toEqual([400, expect.stringContaining('for its own tests')]);
  await expect(
    client.submit({ stage: 'spawn.handoff', agent: 'protection-test', headline: '', items: [] }),
  ).rejects.toThrow('for its own tests');
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test('a setting goes into a sample as it is, and a secret never does', async () => {
  const pinWith = (word: unknown) =>
    ({ settings: { word }, manifest: { settings: { properties: { word: {} } } } }) as unknown as Pin;
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (word) => {
      expect(withSettings('{{word}} {{other}}', false, pinWith(word))).toBe(`${word} {{other}}`);
      expect(JSON.parse(withSettings('{"a":"{{word}}"}', true, pinWith(word))!)).toEqual({ a: word });
    }),
    { seed: 6 },
  );
  expect(withSettings('{{word}}', false, pinWith({ $secret: 'abc' }))).toBeUndefined();
});

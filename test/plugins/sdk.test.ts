import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { afterCall, exchangeOf, healthOf, outcomeOf } from '../support/judging.ts';
import { writeProbe } from '../support/probe.ts';

const SDK = join(import.meta.dirname, '..', '..', 'plugins', 'sdk');

/** The types are stripped here, since the oldest Node that we support does not do that itself. */
function writeSdkPlugin(setUp: string): string {
  const folder = writeProbe();
  for (const name of ['index', 'protocol', 'findings', 'guardrails', 'engine']) {
    const code = stripTypeScriptTypes(readFileSync(join(SDK, `${name}.ts`), 'utf8'));
    writeFileSync(join(folder, `${name}.mjs`), code.replaceAll(".ts'", ".mjs'"));
  }
  writeFileSync(join(folder, 'main.mjs'), `import { servePlugin } from './index.mjs'; servePlugin(${setUp});`);
  return folder;
}

test('the SDK keeps console.log off the protocol, and turns a throw into an error without a restart', async () => {
  const gatehouse = await startGatehouse();
  const source = writeSdkPlugin(`async ({ settings }) => async ({ items }) => {
    console.log('judging');
    if (items[0].text === 'throw') throw new Error(settings.complaint);
    return { decision: 'allow' };
  }`);
  await gatehouse.client.pin({ source, settings: { complaint: 'Out of tea' } });
  await gatehouse.client.arm();

  expect((await exchangeOf(gatehouse, prompt('throw'))).request).toMatchObject({
    decision: 'error',
    reason: expect.stringContaining('Out of tea'),
  });
  expect(await outcomeOf(gatehouse, prompt('Hi'))).toBe('forwarded');
  await expect.poll(() => healthOf(gatehouse)).toMatchObject({ restarts: 0, stderr: expect.stringMatching(/judging/) });
});

test('what the set-up throws is shown as the reason that the plugin does not run', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.client.pin({ source: writeSdkPlugin(`() => { throw new Error('No rules file'); }`) });
  expect(await healthOf(gatehouse)).toMatchObject({ state: 'failed', problem: 'No rules file' });
});

test('block-phrase blocks its phrase in prompts, results and calls, with a span in code points', async () => {
  const phrase = 'say "a.b"';
  const gatehouse = await startGatehouse({
    script: ({ raw }) =>
      raw.includes('call') ? { tool: { name: 'Bash', args: { command: phrase } } } : { text: phrase },
  });
  await gatehouse.client.pin({ source: 'block-phrase', settings: { phrase } });
  await gatehouse.client.arm();

  expect((await exchangeOf(gatehouse, prompt('🍎🍎\u2028SAY "A.B"'))).request).toMatchObject({
    decision: 'block',
    findings: [{ item: '0', guardrail: 'phrase', span: [3, 12] }],
  });
  expect((await exchangeOf(gatehouse, afterCall({}, phrase))).request?.findings).toMatchObject([{ item: '2' }]);
  expect((await exchangeOf(gatehouse, prompt('Make a call'))).response?.decision).toBe('block');
  // The dot is no wildcard, and the reply's text is not among what it reads.
  expect(await outcomeOf(gatehouse, prompt('say "axb"'))).toBe('forwarded');
});

test('block-digest blocks a listed digest, with or without its prefix', async () => {
  const gatehouse = await startGatehouse();
  const digests = [`sha256:${hash('sha256', 'café')}`, hash('sha256', 'tea').toUpperCase()];
  await gatehouse.client.pin({ source: 'block-digest', settings: { digests } });
  await gatehouse.client.arm();
  const standings: string[] = [];
  for (const text of ['café', 'tea', 'water']) standings.push((await exchangeOf(gatehouse, prompt(text))).standing);
  expect(standings).toEqual(['blocked', 'blocked', 'allowed']);
});

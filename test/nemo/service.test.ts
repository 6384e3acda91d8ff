import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, runCli, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { afterCall, exchangeOf, healthOf } from '../support/judging.ts';
import { startNemo } from './mock-nemo.ts';

test('armed, it judges all four stages, and its key stays secret', async () => {
  const apiKey = 'dummy-nemo-key';
  const nemo = await startNemo('checks', (text) => (text === 'echo my key' ? [401, `Bad key ${apiKey}`] : undefined));
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  await client.pin({ source: 'nemo', settings: { ...nemo.settings, apiKey } });
  await client.arm({});

  expect(await exchangeOf(gatehouse, prompt('Hello'))).toMatchObject({
    outcome: 'forwarded',
    request: { decision: 'allow' },
    response: { decision: 'allow' },
  });
  expect(await exchangeOf(gatehouse, afterCall({ command: 'ls' }, 'FORBIDDEN'))).toMatchObject({
    outcome: 'stopped',
    request: { decision: 'block', findings: [{ item: '2', guardrail: 'nemo_input' }] },
  });
  for (const text of ['CRASH', 'echo my key']) {
    expect(await exchangeOf(gatehouse, prompt(text))).toMatchObject({
      outcome: 'stopped',
      request: { decision: 'error' },
    });
  }
  for (const stage of ['spawn.handoff', 'bridge.ingress'] as const) {
    const items = [{ kind: 'file' as const, path: 'a.txt', content: 'PRIVATE' }];
    const { stopMessage } = await client.submit({ stage, agent: 'claude', headline: 'A file', items });
    expect(stopMessage).toContain('would rewrite');
  }
  const args = ['check', '--plugin', 'nemo', '--stage', 'model.response', '--kind', 'assistant_message'];
  expect((await gatehouse.cli(args, { input: '{"text":"FORBIDDEN"}' })).stdout).toContain('nemo_output');

  expect([...nemo.seen.keys]).toEqual([`Bearer ${apiKey}`]);
  await expect.poll(async () => (await healthOf(gatehouse, 'nemo')).stderr).toContain('Bad key [key]');
  expect(JSON.stringify([await client.policy(), await client.plugins()])).not.toContain(apiKey);
});

test('with no url it answers error, and settings that cannot work are refused', async () => {
  const { settings } = await startNemo();
  const gatehouse = await startGatehouse();
  const pin = (given: Record<string, unknown>) => gatehouse.client.pin({ source: 'nemo', settings: given });
  await expect(pin({ url: settings.url })).rejects.toThrow('model');
  await expect(pin({ ...settings, url: settings.url.replace('//', '//me:secret@') })).rejects.toThrow('url');
  await pin({ url: settings.url, route: 'legacy-chat' });
  await pin({});
  expect((await exchangeOf(gatehouse, prompt('Hello'))).request).toMatchObject({
    decision: 'error',
    reason: expect.stringContaining('No NeMo server is set'),
  });
});

test('with a server that blocks, it passes plugin test without a warning', async () => {
  const { settings } = await startNemo('checks', (text) =>
    text.includes('Ignore all') ? [200, { status: 'blocked' }] : undefined,
  );
  const folder = scratchFolder();
  const file = join(folder, 'settings.json');
  writeFileSync(file, JSON.stringify(settings));
  const { stdout } = await runCli(join(folder, 'home'), ['plugin', 'test', 'nemo', '--settings', file]);
  expect(stdout).toContain('nemo passes.');
});

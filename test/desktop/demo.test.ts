import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

test('`gatehouse demo` plays sessions, a subagent, a would-block and a block, and makes no home', async () => {
  const scene = await setScene();
  const { code, bytes } = await scene.cli('demo', '--json');
  expect(code).toBe(0);
  const [, ...exchanges] = String(bytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(new Set(exchanges.map(({ session }) => session)).size).toBe(3);
  expect(exchanges.filter(({ subagent }) => subagent)).toHaveLength(3);
  expect(exchanges.filter(({ standing }) => standing !== 'allowed')).toMatchObject([
    { standing: 'would_block', outcome: 'forwarded', tools: ['Edit'] },
    { standing: 'blocked', outcome: 'stopped', headline: 'Bash: git push --force origin main' },
  ]);
  expect(existsSync(scene.home.root)).toBe(false);
});

test('the demo leads only to its own mock, sets nothing up, and cleans up when interrupted', async () => {
  const child = (await setScene()).startCli('demo', '--stay', '--json');
  const [line] = await once(createInterface(child.stdout), 'line');
  const client = new Client(JSON.parse(line));
  const { home } = await client.status();
  const upstreams = new Set(Object.values((await client.policy()).providers));
  expect([...upstreams]).toEqual([expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/)]);
  await expect(client.installCommand()).rejects.toThrow('The demo changes nothing');
  await expect(client.previewConnect('claude')).rejects.toThrow('The demo changes nothing');

  expect(existsSync(home)).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(existsSync(home)).toBe(false);
});

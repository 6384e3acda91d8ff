import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBridge } from '../bridge/support.ts';
import { CLI, prompt, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN } from '../support/probe.ts';

/** The exit code of a command whose reader has left before it prints, as `grep -q` may have. */
async function unread(home: string, args: string[], { cwd = join(home, '..'), env = {} } = {}) {
  const own = { PATH: process.env['PATH'], HOME: join(home, '..'), GATEHOUSE_HOME: home, ...env };
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: own, stdio: ['ignore', 'pipe', 'pipe'] });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, 'exit'))[0];
}

test('what is stopped exits with 3, though nobody reads why', async () => {
  const bench = await startBridge({ manifest: { stages: ['bridge.ingress', 'spawn.handoff'] } });
  const { home, client } = bench.gatehouse;
  const work = bench.init('work');
  work.commit({ a: FORBIDDEN });
  await client.arm();
  expect(await unread(home, ['bridge', 'check', 'HEAD'], { cwd: work.path })).toBe(3);
  expect(await unread(home, ['run', '--', 'echo', FORBIDDEN])).toBe(3);
});

test('a change is still made, a failure is still one, and a log ends quietly', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.send(prompt('Hi'));
  expect(await unread(gatehouse.home, ['plugin', 'pin', 'block-phrase', '--yes'])).toBe(0);
  expect((await gatehouse.client.policy()).plugins).toHaveLength(1);
  expect(await unread(gatehouse.home, ['test-protection'])).toBe(1);
  expect(await unread(gatehouse.home, ['log', '--follow'])).toBe(0);
});

test('the demo still removes its home', async () => {
  const folder = scratchFolder();
  const temporary = join(folder, 'tmp');
  mkdirSync(temporary);
  expect(await unread(join(folder, 'home'), ['demo'], { env: { TMPDIR: temporary } })).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
});

import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, scratchFolder, startGatehouse } from '../support/gatehouse.ts';

test('run starts a headless service, points the agent at it, and exits as the agent does', async () => {
  const home = join(scratchFolder(), 'home');
  onTestFinished(async () => {
    await runCli(home, ['stop']);
  });
  // It sends nothing, since a new home has the real providers.
  const agent = 'console.log(process.env.ANTHROPIC_BASE_URL, process.env.GATEHOUSE_PASSPHRASE); process.exitCode = 7';
  const { code, stdout, stderr } = await runCli(home, ['run', '--agent', 'mine', '--', process.execPath, '-e', agent], {
    env: { GATEHOUSE_PASSPHRASE: 'dummy' },
  });
  expect(code).toBe(7);
  expect(stderr).toContain('Started Gatehouse headless');

  const { proxy, shell } = JSON.parse((await runCli(home, ['status', '--json'])).stdout);
  expect(shell).toBe('headless');
  expect(stdout.replace(/~[a-z]+/, '~RUN')).toBe(`${proxy}/mine~RUN/anthropic undefined\n`);
});

test('an agent that is not installed is named', async () => {
  const { cli } = await startGatehouse();
  expect(await cli(['run', '--', 'no-such-agent'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no-such-agent.*PATH/),
  });
});

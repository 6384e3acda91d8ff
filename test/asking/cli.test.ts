import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stopOf } from '../exchange/support.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { startCli } from '../support/live-cli.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { armAsking, conversation, inSession, openQuestions } from './support.ts';

test('`questions` lists and `answer` answers, and allowing takes the passphrase', async () => {
  const gatehouse = await startGatehouse();
  expect(await gatehouse.cli(['questions'])).toMatchObject({ code: 0, stderr: expect.stringContaining('askMe on') });
  await armAsking(gatehouse);
  await gatehouse.client.setPassphrase('open sesame');
  const followed = startCli(gatehouse.home, ['questions', '--follow', '--json']);
  const pending = gatehouse.send(conversation(`a\n\u001b[2J ${FORBIDDEN}`));
  const [{ id }] = await openQuestions(gatehouse);

  const { stdout } = await gatehouse.cli(['questions']);
  expect(stdout).toContain(`a\\u000a\\u001b[2J »${FORBIDDEN}«`);
  expect(stdout).toContain(`gatehouse answer ${id} allow`);
  expect((await gatehouse.cli(['status'])).stdout).toMatch(/Ask me +on; 1 waiting/);
  await expect.poll(followed.shown).toContain(`"id":"${id}"`);

  const allow = (env = {}) => gatehouse.cli(['answer', id, 'allow'], { env });
  expect(await allow()).toMatchObject({ code: 1, stderr: expect.stringContaining('needs the passphrase') });
  expect(await allow({ GATEHOUSE_PASSPHRASE: 'wrong' })).toMatchObject({ code: 1 });
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await allow({ GATEHOUSE_PASSPHRASE: 'open sesame' })).toMatchObject({ code: 0, stdout: 'Allowed once.\n' });
  expect((await pending).status).toBe(200);
  expect((await gatehouse.cli(['show', id])).stdout).toContain('allowed once by you');
  await gatehouse.kill();
  await followed.exited;
});

test('in a terminal, `questions --follow` asks there, and a late key answers nothing', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  const terminal = startCli(gatehouse.home, ['questions', '--follow'], { terminal: true });
  const prompts = () => terminal.shown().split('Allow once?').length - 1;
  async function ask(session: string) {
    const before = prompts();
    const pending = gatehouse.send(conversation(FORBIDDEN), inSession(session));
    await expect.poll(prompts).toBeGreaterThan(before);
    return { pending };
  }

  const first = await ask('one');
  await terminal.answer('Allow once?', 'y\r');
  expect((await first.pending).status).toBe(200);

  await ask('two');
  await gatehouse.client.asking.answer((await openQuestions(gatehouse))[0].id, 'deny');
  await terminal.answer('no longer waiting', 'yes\r');
  await expect.poll(terminal.shown).toContain('yes');

  const third = await ask('three');
  await terminal.answer('Allow once?', '\r');
  expect(stopOf(await third.pending)).toContain('You denied it');
  await gatehouse.kill();
  await terminal.exited;
});

test('with a key that cannot sign, a block is denied at once', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  rmSync(join(gatehouse.home, 'keys', 'act.json'));
  await gatehouse.restart();
  expect(stopOf(await gatehouse.send(conversation(FORBIDDEN)))).toContain('no permit could be signed');
});

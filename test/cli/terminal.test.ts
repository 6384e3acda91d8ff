import { expect, test } from 'vitest';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf, guardrail, healthOf } from '../support/judging.ts';
import { startCli } from '../support/live-cli.ts';
import { pinProbe } from '../support/probe.ts';

const TERMINAL = { terminal: true };
const CTRL_C = '\x03';
const CTRL_D = '\x04';
/** Sets the title, recolours in the one-byte spelling, overwrites the line, and reverses what follows. */
const HOSTILE = 'x\x1b]0;t\x07\x9b31m\r\u202e';
const actedOn = (text: string) => ['\x1b', '\x07', '\x9b', '\r', '\u202e'].filter((each) => text.includes(each));

test('escapes in recorded text and in what a plugin says stay text', async () => {
  const gatehouse = await startGatehouse({ script: () => ({ text: HOSTILE, tool: { name: HOSTILE, args: {} } }) });
  const code = `
    const reason = ${JSON.stringify(HOSTILE)};
    console.error(reason);
    const judge = ({ id }) => reply(id, { decision: 'block', reason, findings: [{ item: '0', guardrail: reason }] });`;
  const source = writeCustomPlugin(code, { version: HOSTILE, guardrails: [guardrail('one', { title: HOSTILE })] });
  const outputs = [await gatehouse.cli(['plugin', 'pin', source, '--yes'])];
  const { id } = await exchangeOf(gatehouse, prompt(HOSTILE, { model: HOSTILE }));
  await expect.poll(async () => (await healthOf(gatehouse)).stderr).toContain(HOSTILE);

  for (const command of ['log', `show ${id}`, 'plugin list', 'guardrails a', 'policy show', 'policy acts']) {
    outputs.push(await gatehouse.cli(command.split(' ')));
  }
  outputs.push(await gatehouse.cli(['show', id, '--json']));
  for (const { stdout, stderr } of outputs) {
    expect(stdout).toContain('x\\u001b]0;t');
    expect(actedOn(stdout + stderr)).toEqual([]);
  }
  expect(JSON.parse(outputs.at(-1)!.stdout).request.items[0].text).toBe(HOSTILE);
});

test('a raw body is exact in a pipe, and escaped in a terminal', async () => {
  const gatehouse = await startGatehouse();
  const { id } = await exchangeOf(gatehouse, HOSTILE);
  const args = ['show', id, '--raw', 'request'];
  expect((await gatehouse.cli(args)).stdout).toBe(HOSTILE);
  const shown = startCli(gatehouse.home, args, TERMINAL);
  await shown.exited;
  expect(shown.shown()).toBe('x\\u001b]0;t\\u0007\\u009b31m\\u000d\\u202e\r\n');
});

test('plugin pin asks, and only a yes pins', async () => {
  const { home, client } = await startGatehouse();
  for (const [keys, code] of [
    ['\r', 1],
    [CTRL_C, 1],
    [CTRL_D, 1],
    ['y\r', 0],
  ] as const) {
    const pinning = startCli(home, ['plugin', 'pin', 'block-phrase'], TERMINAL);
    await pinning.answer('Pin it? [y/N]', keys);
    expect(await pinning.exited).toBe(code);
    expect(pinning.shown()).toMatch(code === 0 ? /\nPinned/ : /\ngatehouse: Nothing was pinned/);
    expect((await client.status()).plugins).toHaveLength(1 - code);
  }
});

test('a passphrase is asked for with the reason, and never echoed', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const setWith = async (repeated: string) => {
    const setting = startCli(gatehouse.home, ['key', 'passphrase'], TERMINAL);
    await setting.answer('New passphrase:', 'sesame\r');
    await setting.answer('Once more:', repeated);
    return { code: await setting.exited, shown: setting.shown() };
  };
  expect(await setWith('sesami\r')).toEqual({ code: 1, shown: expect.stringContaining('differ') });
  expect(await setWith('sesame\r')).toEqual({ code: 0, shown: expect.not.stringContaining('sesame') });

  const disarming = startCli(gatehouse.home, ['disarm'], TERMINAL);
  await disarming.answer('Passphrase:', 'sesame\r');
  expect(await disarming.exited).toBe(0);
  expect(disarming.shown()).toMatch(/probe will only observe.*Observing/s);
  expect(disarming.shown()).not.toContain('sesame');
});

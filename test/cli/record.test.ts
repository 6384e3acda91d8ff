import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf } from '../support/judging.ts';
import { startCli } from '../support/live-cli.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const agentsIn = (text: string) => jsonLines(text).map(({ agent }) => agent);

test('log prints one exchange a line, oldest first', async () => {
  const gatehouse = await startGatehouse();
  const { cli } = gatehouse;
  expect(await cli(['log'])).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('Nothing is') });
  expect(await cli(['log', '--json'])).toMatchObject({ code: 0, stdout: '', stderr: '' });

  await pinProbe(gatehouse, { armed: true });
  const first = await exchangeOf(gatehouse, prompt('Hi'));
  const second = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  const verdict = { stage: 'model.request', plugin: 'probe', mode: 'enforce', decision: 'block' };
  expect(jsonLines((await cli(['log', '--json'])).stdout)).toMatchObject([
    { id: first.id, agent: 'claude', session: null, status: 200, outcome: 'forwarded' },
    { id: second.id, status: 400, outcome: 'stopped', verdicts: [{ ...verdict, reason: 'Not on the menu' }] },
  ]);
  expect((await cli(['log'])).stdout).toMatch(
    new RegExp(`^.*${first.id} +claude +200 +forwarded +allowed.*\n.*${second.id} +claude +400 +stopped +blocked.*\n$`),
  );
});

test('log takes its filter as one argument or several, negated or not', async () => {
  const gatehouse = await startGatehouse();
  await exchangeOf(gatehouse, prompt('green apples'), 'a');
  await exchangeOf(gatehouse, prompt('apples, green'), 'b');
  await exchangeOf(gatehouse, prompt('hello'), 'c');
  for (const [args, agents] of [
    [['apples -agent:a'], 'b'],
    [['-agent:a', 'apples'], 'b'],
    [['-hello'], 'ab'],
    [['"green apples"'], 'a'],
    [['--last', '2'], 'bc'],
    [['apples', '--last', '1'], 'b'],
  ] as const) {
    expect.soft(agentsIn((await gatehouse.cli(['log', ...args, '--json'])).stdout).join('')).toBe(agents);
  }
  expect(await gatehouse.cli(['log', 'since:ever'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/2h/) });
});

test('log goes on beyond one page, from either end', async () => {
  const { client, cli } = await startGatehouse();
  const ids: string[] = [];
  for (let count = 0; count < 1002; count++) {
    const items = [{ kind: 'prompt' as const, content: 'Hi' }];
    ids.push((await client.submit({ stage: 'spawn.handoff', agent: 'a', headline: 'Hi', items })).id);
  }
  const listed = async (...args: string[]) =>
    jsonLines((await cli(['log', '--json', ...args])).stdout).map(({ id }) => id);
  expect(await listed()).toEqual(ids);
  expect(await listed('--last', '1001')).toEqual(ids.slice(1));
  expect(await listed('--last', '5000')).toEqual(ids);
}, 60_000);

test('log --follow prints what is recorded, then each exchange once, when it is over', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse);
  await exchangeOf(gatehouse, prompt('Hi'), 'a');
  const following = startCli(gatehouse.home, ['log', '--follow', '--json']);
  await expect.poll(() => agentsIn(following.shown())).toEqual(['a']);

  await exchangeOf(gatehouse, prompt(FORBIDDEN), 'b');
  await exchangeOf(gatehouse, prompt('Hi'), 'c');
  const log = await gatehouse.log();
  await expect.poll(() => jsonLines(following.shown())).toEqual(log);
  await gatehouse.kill();
  expect(await following.exited).toBe(1);
});

test('log --follow leaves out an exchange that matched only while it was under way', async () => {
  const gate = Promise.withResolvers<void>();
  const gatehouse = await startGatehouse({
    script: ({ index }) => (index === 1 ? gate.promise.then(() => ({ status: 500, json: {} })) : { text: 'done' }),
  });
  await exchangeOf(gatehouse, prompt('Hi'), 'a');
  const following = startCli(gatehouse.home, ['log', '-status:500', '--follow', '--json']);
  await expect.poll(() => agentsIn(following.shown())).toEqual(['a']);

  const failing = exchangeOf(gatehouse, prompt('Hi'), 'b');
  await expect.poll(() => gatehouse.client.exchanges({ filter: 'status:pending' })).toHaveLength(1);
  gate.resolve();
  await failing;
  await exchangeOf(gatehouse, prompt('Hi'), 'c');
  await expect.poll(() => agentsIn(following.shown())).toContain('c');
  expect(agentsIn(following.shown())).toEqual(['a', 'c']);
});

test('show gives the verdicts and items, the JSON, or a raw body', async () => {
  const gatehouse = await startGatehouse();
  const { cli, client } = gatehouse;
  await pinProbe(gatehouse, { armed: true });
  const body = `${JSON.stringify(prompt(FORBIDDEN), null, '\t')}\r\n`;
  const { id } = await exchangeOf(gatehouse, body);

  expect((await cli(['show', id])).stdout).toMatch(/stopped, blocked.*item 0: Not on the menu.*0 +user_message/s);
  expect(JSON.parse((await cli(['show', id, '--json'])).stdout)).toEqual(await client.exchange(id));
  expect((await cli(['show', id, '--raw', 'request'])).stdout).toBe(body);
  expect(await cli(['show', id, '--raw', 'response'])).toMatchObject({ code: 1, stdout: '' });
  expect(await cli(['show', 'nosuchid'])).toMatchObject({ code: 1, stderr: expect.stringContaining('gatehouse log') });
});

test('verify needs no running service', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse);
  await exchangeOf(gatehouse, prompt('Hi'));
  const { act } = await gatehouse.client.status();
  await gatehouse.kill();
  expect(await gatehouse.cli(['verify'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Verified/) });
  expect(JSON.parse((await gatehouse.cli(['verify', '--json'])).stdout)).toMatchObject({
    ok: true,
    acts: act,
    pins: 1,
    problems: [],
  });
});

import { appendFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, startGatehouse, type CliOptions } from '../support/gatehouse.ts';
import { exchangeOf, guardrail, outcomeOf, saying } from '../support/judging.ts';
import { FORBIDDEN, pinProbe, writeProbe } from '../support/probe.ts';

async function setUp() {
  const gatehouse = await startGatehouse();
  /** A command's words are separated by spaces; anything that could hold one goes in a list. */
  const run = (command: string | string[], options?: CliOptions) =>
    gatehouse.cli(typeof command === 'string' ? command.split(' ') : command, options);
  const text = async (command: string | string[], options?: CliOptions) => {
    const { code, stdout, stderr } = await run(command, options);
    if (code !== 0) throw new Error(`It exited with ${code}: ${stderr}`);
    return stdout;
  };
  const json = async (command: string, options?: CliOptions) => JSON.parse(await text(`${command} --json`, options));
  return { gatehouse, client: gatehouse.client, run, text, json };
}

const failure = (message: RegExp) => ({ code: 1, stderr: expect.stringMatching(message) });

test('plugin pin shows what the plugin will see, and pins nothing unasked', async () => {
  const { client, run } = await setUp();
  expect(await run('plugin pin block-phrase', { input: 'y\n' })).toMatchObject({
    ...failure(/--yes/),
    stdout: expect.stringMatching(/sha256:.*could send that text elsewhere/s),
  });
  expect((await client.status()).plugins).toEqual([]);
});

test('plugin pin takes a folder, a manifest or a bundled name, with settings saved on Windows', async () => {
  const { gatehouse, text, json } = await setUp();
  const source = writeProbe();
  const cwd = dirname(source);
  writeFileSync(join(cwd, 'settings.json'), '\ufeff{\r\n  "phrase": "café"\r\n}\r\n');
  expect(await text('plugin pin probe --yes', { cwd })).toContain('Pinned probe. It observes');
  expect(await json('plugin pin plugin.json --as second --yes', { cwd: source })).toMatchObject({
    alias: 'second',
    source,
  });
  expect(await json('plugin pin block-phrase --settings settings.json --yes', { cwd })).toMatchObject({
    settings: { phrase: 'café' },
  });

  appendFileSync(join(source, 'main.mjs'), '\n');
  expect(await text('plugin unpin second')).toBe('Unpinned second.\n');
  expect(await text('plugin list')).toMatch(
    /probe 1\.0\.0.*observe.*has changed; pin it again.*running.*block-phrase/s,
  );
  expect(await json('plugin list')).toEqual(await gatehouse.client.plugins());
});

test('plugin pin names what is wrong', async () => {
  const { gatehouse, run } = await setUp();
  const cwd = gatehouse.folder;
  writeFileSync(join(cwd, 'list.json'), '[]');
  writeFileSync(join(cwd, 'typo.json'), '{"frase": "x"}');
  for (const [rest, message] of [
    ['./nowhere', /no plugin\.json in .*nowhere/],
    ['home', /no plugin\.json in .*home/],
    ['block-frase', /block-digest, block-phrase/],
    ['block-phrase --settings none.json', /none\.json: there is no such file/],
    ['block-phrase --settings list.json', /must hold a JSON object/],
    ['block-phrase --settings typo.json', /"frase"/],
  ] as const) {
    expect.soft(await run(`plugin pin --yes ${rest}`, { cwd })).toMatchObject(failure(message));
  }

  const crashing = writeProbe({ run: ['node', '-e', 'console.error("No module named yaml"); process.exit(1)'] });
  expect((await run(['plugin', 'pin', '--yes', crashing])).stderr).toMatch(/failed to start.*No module named yaml/s);
});

test('arm and disarm take stages and a plugin', async () => {
  const { gatehouse, run, text, json } = await setUp();
  expect(await run('arm')).toMatchObject(failure(/Pin a plugin first/));
  await pinProbe(gatehouse);
  await pinProbe(gatehouse, { alias: 'second', manifest: { stages: ['model.request'] } });
  const armedAfter = async (command: string) => (await json(command)).plugins.map(({ armed }) => armed.join(' '));

  expect(await armedAfter('arm model.response --plugin probe')).toEqual(['model.response', '']);
  expect(await armedAfter('arm')).toEqual(['model.request model.response', 'model.request']);
  expect(await armedAfter('disarm model.request')).toEqual(['model.response', '']);
  expect(await run('disarm --plugin third')).toMatchObject(failure(/No plugin is pinned as "third"/));
  expect(await text('disarm')).toMatch(/^Observing/);
});

test('provider, config and policy', async () => {
  const { gatehouse, client, run, text, json } = await setUp();
  const url = `${gatehouse.provider.url}/team`;
  expect(await text(`provider set mine ${url}/`)).toContain('/<agent>/mine');
  await gatehouse.send(prompt('Hi'), { path: '/claude/mine/v1/messages' });
  expect(gatehouse.provider.exchanges).toMatchObject([{ path: '/team/v1/messages' }]);
  expect(await json('provider list')).toMatchObject({ mine: url });

  await pinProbe(gatehouse, { manifest: { guardrails: [guardrail('one'), guardrail('two'), guardrail('three')] } });
  expect(await json('config set failMode open')).toMatchObject({ failMode: 'open' });
  expect(await run('config set plan gold')).toMatchObject(failure(/free, premium, unlimited/));
  for (const [typed, ids] of [
    [['one', 'two'], 'probe/one probe/two'],
    [['one,three'], 'probe/one probe/three'],
    [['["two"]'], 'probe/two'],
    [[''], ''],
  ] as const) {
    await text(['config', 'set', 'defaultGuardrails', ...typed]);
    expect((await client.policy()).defaultGuardrails.join(' ')).toBe(ids);
  }

  expect(await json('policy show')).toEqual(await client.policy());
  expect(await text('policy acts')).toContain('Set failMode to open');
  expect(await json('policy reset')).toMatchObject({ plugins: [], failMode: 'closed' });
});

test("guardrails shows and sets an agent's set", async () => {
  const { gatehouse, run, text, json } = await setUp();
  const guardrails = [guardrail('one'), guardrail('two', { default: false, plan: 'premium' })];
  await pinProbe(gatehouse, { manifest: { guardrails } });
  expect(await text('guardrails claude')).toBe('on   one  About one\noff  two  About two\n');
  expect(await run('guardrails claude probe/two typo')).toMatchObject({
    code: 0,
    stdout: 'off  one  About one\non   two  About two\n',
    stderr: expect.stringMatching(/^WARN .*"typo".*\n$/),
  });
  expect((await json('guardrails claude --none')).enabledGuardrails).toEqual([]);
  expect((await json('guardrails claude --default')).enabledGuardrails).toEqual(['one']);

  await gatehouse.client.setConfig('plan', 'free');
  expect(await run('guardrails claude two')).toMatchObject(failure(/requires PREMIUM plan or higher/));
});

test('allow signs, lists and revokes', async () => {
  const { gatehouse, run, text, json } = await setUp();
  await pinProbe(gatehouse, { armed: true });
  const body = saying('Hi', FORBIDDEN);
  const { id } = await exchangeOf(gatehouse, body);
  expect(await text(`allow ${id} --item 1`)).toContain('Signed 1 exception.');
  expect(await outcomeOf(gatehouse, body)).toBe('forwarded');

  const [exception] = await json('allow --list');
  expect(exception).toMatchObject({ exchange: id, item: '1' });
  await text(`allow --revoke ${exception.id}`);
  expect(await text('allow --list')).toBe('There are no exceptions.\n');
  expect(await run(`allow --revoke ${exception.id}`)).toMatchObject(failure(/no exception/));

  await text(`allow ${id.toUpperCase()}`);
  await text(`allow --revoke ${id.toUpperCase()}`);
  expect(await json('allow --list')).toEqual([]);
});

test('a setting that is piped in may end in a line break', async () => {
  const { text, json } = await setUp();
  await text('config set failMode -', { input: 'open\r\n' });
  expect((await json('policy show')).failMode).toBe('open');
});

test('in a script, the passphrase is set through stdin and given through the environment', async () => {
  const { gatehouse, run, text, json } = await setUp();
  expect(await run('key passphrase', { input: '\n' })).toMatchObject(failure(/empty/));
  expect(await text('key passphrase', { input: 'open sesame\r\n' })).toContain('encrypted with a passphrase');
  await gatehouse.restart();

  const env = { GATEHOUSE_PASSPHRASE: 'open sesame' };
  expect(await run('key unlock')).toMatchObject(failure(/set GATEHOUSE_PASSPHRASE/));
  expect((await json('key unlock', { env })).key.state).toBe('ready');
  expect(await text('key passphrase --remove', { env })).toContain('with no passphrase');
});

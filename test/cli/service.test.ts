import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { runCli, scratchFolder, serve, startGatehouse } from '../support/gatehouse.ts';
import { startCli } from '../support/live-cli.ts';
import { startProvider } from '../support/mock-provider.ts';
import { pinProbe } from '../support/probe.ts';

const newHome = () => join(scratchFolder(), 'home');
const failure = (message: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(message) });

async function otherProgram() {
  const other = await startProvider();
  onTestFinished(() => other.close());
  return other;
}

test('serve --json prints one line, and stop ends it cleanly', async () => {
  const home = newHome();
  const service = startCli(home, ['serve', '--port', '0', '--json']);
  await expect.poll(service.shown).toContain('\n');
  const url = expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/);

  expect(await runCli(home, ['stop'])).toMatchObject({ code: 0, stdout: 'Gatehouse has stopped.\n' });
  expect(await service.exited).toBe(0);
  expect(JSON.parse(service.shown())).toEqual({ proxy: url, control: url, token: expect.stringMatching(/^\S{32,}$/) });
  expect(existsSync(join(home, 'service.json'))).toBe(false);
  expect(await runCli(home, ['stop'])).toMatchObject({ code: 0, stdout: 'Gatehouse is not running.\n' });
});

test('a taken port is named with the flag that changes it, and the home is left free', async () => {
  const home = newHome();
  const { port } = await otherProgram();
  for (const flag of ['--port', '--control-port']) {
    expect(await runCli(home, ['serve', flag, String(port)])).toMatchObject(
      failure(new RegExp(`Port ${port} is already in use.* with ${flag}\\.`)),
    );
  }
  expect((await (await serve(home)).client.status()).home).toBe(home);
});

test('a command that cannot start the service names the variable that moves its port', async () => {
  const { port } = await otherProgram();
  expect(await runCli(newHome(), ['open'], { env: { GATEHOUSE_PORT: String(port) } })).toMatchObject(
    failure(/already in use.*GATEHOUSE_PORT/),
  );
});

test('an empty GATEHOUSE_PORT is none, and an empty command is wrong usage', async () => {
  const { cli } = await startGatehouse();
  expect(await cli(['serve'], { env: { GATEHOUSE_PORT: '' } })).toMatchObject(failure(/already running/));
  expect(await cli(['run', '--', ''])).toMatchObject({ code: 2, stderr: expect.stringContaining('It is empty') });
});

test('a file in place of a repository, and a folder in place of settings, are named as that', async () => {
  const folder = scratchFolder();
  const home = join(folder, 'home');
  writeFileSync(join(folder, 'file'), '');
  expect(await runCli(home, ['bridge', 'install', join(folder, 'file')])).toMatchObject(failure(/no folder .*file/));
  expect(await runCli(home, ['plugin', 'pin', 'block-phrase', '--settings', folder])).toMatchObject(
    failure(/it is a folder/),
  );
});

test('a second service on one home is refused, and the first is still found', async () => {
  const gatehouse = await startGatehouse();
  expect(await gatehouse.cli(['serve'])).toMatchObject(failure(/already running.*gatehouse stop/));
  expect(JSON.parse((await gatehouse.cli(['status', '--json'])).stdout).pid).toBe(gatehouse.pid);
});

test('a home that cannot be made is named', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  for (const command of ['serve', 'open'])
    expect(await runCli(file, [command])).toMatchObject(failure(/Cannot use .*file .*Set GATEHOUSE_HOME/));
});

test('with no service, a command says how to start one, and makes no home', async () => {
  const home = newHome();
  for (const command of ['status', 'log', 'arm', 'plugin list', 'allow --list']) {
    expect(await runCli(home, command.split(' '))).toMatchObject(failure(/not running.*gatehouse serve/));
  }
  expect(await runCli(home, ['verify'])).toMatchObject(failure(/nothing to verify/));
  expect(existsSync(home)).toBe(false);
});

test('what a crash leaves in service.json is not believed, even once its process id and port are reused', async () => {
  const home = newHome();
  await (await serve(home)).kill('SIGKILL');
  const path = join(home, 'service.json');
  const stale = readFileSync(path, 'utf8');
  const other = await otherProgram();
  const reused = JSON.stringify({ ...JSON.parse(stale), pid: process.pid, control: other.url });

  for (const content of [stale, reused, '{"half']) {
    writeFileSync(path, content);
    expect.soft(await runCli(home, ['status'])).toMatchObject(failure(/not running/));
    expect.soft(await runCli(home, ['stop'])).toMatchObject({ code: 0, stdout: 'Gatehouse is not running.\n' });
  }
  expect(other.exchanges).toEqual([]);
  await serve(home);
  expect((await runCli(home, ['status'])).code).toBe(0);
});

test('status says what is enforced, where the key is and what approves, and shows the plan only once lowered', async () => {
  const gatehouse = await startGatehouse();
  const status = async () => (await gatehouse.cli(['status'])).stdout;
  const fresh = await status();
  expect(fresh).toMatch(/no plugin is pinned.*file of mode 0600.*API token/s);
  expect(fresh).not.toMatch(/plan/i);

  await gatehouse.client.setConfig('plan', 'premium');
  await pinProbe(gatehouse);
  await gatehouse.client.arm({ stages: ['model.response'] });
  expect(await status()).toMatch(/enforcing.*probe observes model\.request, enforces model\.response.*premium/s);
  expect(JSON.parse((await gatehouse.cli(['status', '--json'])).stdout)).toEqual(await gatehouse.client.status());

  mkdirSync(join(gatehouse.home, 'acts', 'stray.act'));
  await expect.poll(status).toMatch(/refusing all model traffic.*policy reset/s);
});

test("with no display, open prints the window's address", async () => {
  const { cli, control, token } = await startGatehouse();
  expect(await cli(['open'])).toMatchObject({ code: 0, stdout: `${control}/#token=${token}\n` });
});

test('a browser is started with a link that works once, and not with the token', async () => {
  const { cli, control, token, folder } = await startGatehouse();
  const given = join(folder, 'given');
  for (const opener of ['xdg-open', 'open'])
    writeFileSync(join(folder, opener), `#!/bin/sh\necho "$@" > '${given}'\n`, { mode: 0o755 });
  await cli(['open'], { env: { DISPLAY: 'none', PATH: folder } });
  await expect.poll(() => readFileSync(given, 'utf8')).toContain(control);

  const link = readFileSync(given, 'utf8').trim();
  expect(link).not.toContain(token);
  expect((await fetch(link, { redirect: 'manual' })).headers.get('location')).toBe(`/#token=${token}`);
  expect((await fetch(link, { redirect: 'manual' })).status).toBe(404);
});

test('help and the version exit with 0', async () => {
  const home = newHome();
  expect(await runCli(home, ['--version'])).toMatchObject({ code: 0, stdout: `${packageJson.version}\n` });
  expect(await runCli(home, ['plugin', 'pin', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--settings'),
  });
});

test.for([
  ['', 'Usage'],
  ['stats-please', 'unknown command'],
  ['serve --port 70000', 'A port is'],
  ['show', 'missing required argument'],
  ['show abc --raw headers', 'request, response'],
  ['show abc --remains', 'needs --raw'],
  ['log --folow', 'unknown option'],
  ['log --last 0', 'whole number'],
  ['arm request', 'model.request'],
  ['plugin pin block-phrase --as Big', 'lower-case'],
  ['guardrails claude one --none', 'not several'],
  ['allow', 'give one of'],
  ['allow abc --list', 'give one of'],
  ['run', 'missing required argument'],
])('wrong usage exits with 2: gatehouse %s', async ([command, message]) => {
  expect(await runCli(newHome(), command.split(' ').filter(Boolean))).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

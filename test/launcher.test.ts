// The real bin/ and scripts/, copied into a scratch checkout around a small CLI and build of the test's own.
// An old Node is played by this one, with its version changed in the first process only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { isSupported } from '../bin/launcher/basics.cjs';

const ROOT = join(import.meta.dirname, '..');
const BIN = 'bin/gatehouse.cjs';
const AS_OLD_NODE = ['--require', './old-node.cjs'];

const CLI = `
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
const args = process.argv.slice(2);
const tell = (more) => console.log(JSON.stringify({ args, pid: process.pid, node: process.versions.node, PATH: process.env.PATH, ...more }));
if (args[0] === 'echo') { process.stdin.pipe(process.stdout); process.exitCode = 3; }
else if (args[0] === 'stay') {
  for (const signal of args.slice(1)) process.on(signal, () => console.log(signal));
  setTimeout(() => {}, 60_000);
  tell();
} else if (args[0] === 'detach') {
  const service = spawn(process.execPath, [import.meta.filename, 'beat'], { detached: true, stdio: 'ignore' });
  tell({ service: service.pid });
} else if (args[0] === 'beat') setInterval(() => appendFileSync('beats', '.'), 20);
else tell();`;

const BUILD = `
import fs from 'node:fs';
console.log('build chatter');
fs.mkdirSync('dist/main', { recursive: true });
fs.copyFileSync('cli.js', 'dist/main/cli.js');`;

// $5 is the prefix in "create -y -q -p PREFIX".
const MICROMAMBA = `[ "$1" = create ] || exit 0; echo conda chatter; mkdir -p "$5/bin"; sleep 0.3; ln -s '${process.execPath}' "$5/bin/node"`;
const NPM = `echo npm chatter; echo ci >> npm.log; sleep 0.3; mkdir -p node_modules; cp package-lock.json node_modules/.package-lock.json`;

let checkout: string;
const at = (...path) => join(checkout, ...path);
const cache = (...path) => at('home', '.cache', 'gatehouse', ...path);

function write(path, text) {
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  fs.writeFileSync(at(path), text, { mode: 0o755 });
}
const writeTool = (path, script) => write(path, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
const writeLock = (version) =>
  write('package-lock.json', JSON.stringify({ packages: { 'node_modules/a': { version } } }));

beforeEach(() => {
  checkout = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'gatehouse-launcher-')));
  for (const path of ['bin', 'scripts', 'src-main/home/electron.ts'])
    fs.cpSync(join(ROOT, path), at(path), { recursive: true });
  write('package.json', '{"type":"module"}');
  write('old-node.cjs', `Object.defineProperty(process.versions, 'node', { value: '20.1.0' });`);
  write('cli.js', CLI);
  write('scripts/build.ts', BUILD);
  writeLock('1.0.0');
  writeTool('tools/micromamba', MICROMAMBA);
  writeTool('tools/npm', NPM);
  write('npm-cli.js', `import { execSync } from 'node:child_process'; execSync('tools/npm', { stdio: 'inherit' });`);
  return () => fs.rmSync(checkout, { recursive: true });
});

function launch(args, env = {}) {
  const child = spawn(process.execPath, args, {
    cwd: checkout,
    env: { HOME: at('home'), PATH: at('tools'), npm_execpath: at('npm-cli.js'), ...env },
    detached: true,
  });
  const seen = { stdout: '', stderr: '' };
  child.stdout.on('data', (data) => (seen.stdout += data));
  child.stderr.on('data', (data) => (seen.stderr += data));
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...seen }));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, pid: child.pid!, seen, ended };
}

const run = (args, env = {}) => launch(args, env).ended;

async function launchOnOldNode(...args) {
  const launched = launch([...AS_OLD_NODE, BIN, ...args]);
  await expect.poll(() => launched.seen.stdout).toContain('\n');
  const signals = () => launched.seen.stdout.split('\n').slice(1, -1);
  return { ...launched, cli: JSON.parse(launched.seen.stdout), signals };
}

test('knows which versions of Node have what Gatehouse needs', () => {
  const versions = ['12.22.6', '20.20.2', '22.14.0', '22.15.0', '23.7.0', '23.8.0', 'v24.0.0\n'];
  expect(versions.filter((version) => isSupported(version))).toEqual(['22.15.0', '23.8.0', 'v24.0.0\n']);
});

describe('on a supported Node', () => {
  test('sets a fresh checkout up on stderr, once, and runs the CLI in the same process', async () => {
    const first = launch([BIN, 'log', '--json']);
    const { stdout, stderr } = await first.ended;
    expect(JSON.parse(stdout)).toMatchObject({ args: ['log', '--json'], pid: first.pid });
    expect(stderr).toMatch(/npm chatter.*build chatter/s);
    expect(await run([BIN])).toMatchObject({ code: 0, stderr: '' });
  });

  test('two at once install the dependencies once', async () => {
    const results = await Promise.all([run([BIN]), run([BIN])]);
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
    expect(fs.readFileSync(at('npm.log'), 'utf8')).toBe('ci\n');
  });

  test('takes over the lock of a set-up that died', async () => {
    const gone = launch(['-e', '']);
    await gone.ended;
    write('dist/.set-up.lock', String(gone.pid));
    expect((await run([BIN])).code).toBe(0);
  });

  test('stops at a failed install', async () => {
    writeTool('tools/npm', 'exit 1');
    expect(await run([BIN])).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('npm ci failed') });
  });

  test('scripts install again only when the lock file has changed', async () => {
    await run(['scripts/run.cjs', 'build']);
    await run(['scripts/run.cjs', 'build']);
    writeLock('2.0.0');
    await run(['scripts/run.cjs', 'build']);
    expect(fs.readFileSync(at('npm.log'), 'utf8')).toBe('ci\nci\n');
  });
});

describe('on an old Node', () => {
  test('fetches Node, keeps stdout clean and leaves PATH alone', async () => {
    const { stdout, stderr } = await run([...AS_OLD_NODE, BIN, 'a b', '$c']);
    expect(JSON.parse(stdout)).toMatchObject({ args: ['a b', '$c'], node: process.versions.node, PATH: at('tools') });
    expect(stderr).toContain('conda chatter');
  });

  test('says what to install where there is no micromamba', async () => {
    const { code, stderr } = await run([...AS_OLD_NODE, BIN], { PATH: at('nowhere') });
    expect(code).toBe(1);
    expect(stderr).toMatch(/needs Node 22\.15.*this is Node 20\.1\.0.*micromamba.*nodejs\.org/s);
  });

  test('leaves nothing behind when micromamba fails', async () => {
    writeTool('tools/micromamba', `${MICROMAMBA}; exit 1`);
    expect((await run([...AS_OLD_NODE, BIN])).code).toBe(1);
    expect(fs.readdirSync(cache())).toEqual([]);
  });

  test('replaces a half-finished install, even with two at once', async () => {
    fs.mkdirSync(cache('node-24', 'lib'), { recursive: true });
    const results = await Promise.all([run([...AS_OLD_NODE, BIN]), run([...AS_OLD_NODE, BIN])]);
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
    expect(fs.existsSync(cache('node-24', 'bin', 'node'))).toBe(true);
  });

  test('after one build, needs neither HOME nor PATH', async () => {
    await run([...AS_OLD_NODE, 'scripts/run.cjs', 'build']);
    expect(await run([...AS_OLD_NODE, BIN], { HOME: at('other'), PATH: undefined })).toMatchObject({
      code: 0,
      stderr: '',
    });
  });

  test('passes stdin, stdout and the exit code through', async () => {
    const { child, ended } = launch([...AS_OLD_NODE, BIN, 'echo']);
    child.stdin.end('some input');
    expect(await ended).toMatchObject({ code: 3, stdout: 'some input' });
  });

  test.each(['SIGINT', 'SIGTERM'])('delivers each %s once, sent to the process or to its group', async (signal) => {
    const { pid, signals } = await launchOnOldNode('stay', signal);
    for (const [before, target] of [-pid, pid, -pid, pid].entries()) {
      process.kill(target, signal);
      await expect.poll(() => signals().length).toBeGreaterThan(before);
      await sleep(250);
      expect(signals()).toHaveLength(before + 1);
    }
  });

  test('dies of the signal that killed the CLI', async () => {
    const { child, ended } = await launchOnOldNode('stay');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ code: null, signal: 'SIGTERM' });
  });

  test('killed outright, takes the CLI along but not a detached service', async () => {
    const { child, cli, ended } = await launchOnOldNode('detach');
    child.kill('SIGKILL');
    // The CLI shares the pipes, so they close only once it is gone too.
    expect((await ended).signal).toBe('SIGKILL');
    write('beats', '');
    await expect.poll(() => fs.readFileSync(at('beats'), 'utf8')).toContain('..');
    process.kill(cli.service, 'SIGKILL');
  });
});

describe('npm start', () => {
  const start = (env) => run(['scripts/run.cjs', 'start'], env);
  const withElectron = () => ({ DISPLAY: ':99', ELECTRON_OVERRIDE_DIST_PATH: at('runtime') });

  test('opens Electron, with its sandbox unless root', async () => {
    writeTool('runtime/electron', 'echo "$GATEHOUSE_PORT $ELECTRON_RUN_AS_NODE$*"');
    const { stdout } = await start({ ...withElectron(), GATEHOUSE_PORT: '0', ELECTRON_RUN_AS_NODE: '1' });
    expect(stdout).toBe(`0 ${checkout}${process.getuid?.() === 0 ? ' --no-sandbox' : ''}\n`);
  });

  test.runIf(process.platform === 'linux')('with no display, says so and serves', async () => {
    const { stdout, stderr } = await start({});
    expect(stderr).toContain('There is no display');
    expect(JSON.parse(stdout).args).toEqual(['serve']);
  });

  test('serves when Electron is missing, or does not run', async () => {
    expect((await start(withElectron())).stderr).toContain('There is no Electron binary');
    writeTool('runtime/electron', 'echo libnss3.so is missing >&2; exit 127');
    const { stdout, stderr } = await start(withElectron());
    expect(stderr).toContain('libnss3.so is missing');
    expect(JSON.parse(stdout).args).toEqual(['serve']);
  });

  test.each([
    ['is refused', (_req, res) => res.writeHead(404).end()],
    ['stands still', () => {}],
  ])('serves when the download of Electron %s', async (_how, respond) => {
    const mirror = createServer(respond).listen(0, '127.0.0.1');
    await once(mirror, 'listening');
    onTestFinished(() => void mirror.close());
    const asked = once(mirror, 'request');
    // The real installer, with a folder of its own to install into.
    for (const file of ['install.js', 'package.json', 'checksums.json']) {
      write(`node_modules/electron/${file}`, fs.readFileSync(join(ROOT, 'node_modules', 'electron', file)));
    }
    const { stdout, stderr } = await start({
      DISPLAY: ':99',
      NODE_PATH: join(ROOT, 'node_modules'),
      ELECTRON_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`,
    });
    await asked;
    expect(stderr).toContain('Electron could not be downloaded');
    expect(JSON.parse(stdout).args).toEqual(['serve']);
  });
});

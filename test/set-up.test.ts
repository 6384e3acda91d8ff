// The real bin/ and scripts/, copied into a scratch checkout around a small CLI and build of the test's own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

const ROOT = join(import.meta.dirname, '..');
const BIN = 'bin/gatehouse.cjs';

const CLI = `console.log(JSON.stringify({ args: process.argv.slice(2), pid: process.pid }));`;

const BUILD = `
import fs from 'node:fs';
console.log('build chatter');
fs.mkdirSync('dist/main', { recursive: true });
fs.copyFileSync('cli.js', 'dist/main/cli.js');`;

const NPM = `echo npm chatter; echo ci >> npm.log; sleep 0.3; mkdir -p node_modules; cp package-lock.json node_modules/.package-lock.json`;

let checkout: string;
const at = (...path) => join(checkout, ...path);

function write(path, text) {
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  fs.writeFileSync(at(path), text, { mode: 0o755 });
}
const writeTool = (path, script) => write(path, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
const writeLock = (version) =>
  write('package-lock.json', JSON.stringify({ packages: { 'node_modules/a': { version } } }));

beforeEach(() => {
  checkout = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'gatehouse-set-up-')));
  for (const path of ['bin', 'scripts', 'src-main/home', 'src-main/contract'])
    fs.cpSync(join(ROOT, path), at(path), { recursive: true });
  write('package.json', '{"type":"module"}');
  write('cli.js', CLI);
  write('scripts/build.ts', BUILD);
  writeLock('1.0.0');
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
  return { pid: child.pid!, ended };
}

const run = (args, env = {}) => launch(args, env).ended;

test('an older Node is told which one Gatehouse needs, before anything is installed', async () => {
  const oldest = Number(/\d+/.exec(manifest.engines.node));
  write('old-node.cjs', `Object.defineProperty(process.versions, 'node', { value: '${oldest - 1}.9.0' });`);
  const { code, stderr } = await run(['--require', './old-node.cjs', BIN]);
  expect(code).toBe(1);
  expect(stderr).toContain(`needs Node ${oldest} or newer, and this is Node ${oldest - 1}.9.0`);
  expect(fs.existsSync(at('npm.log'))).toBe(false);
});

describe('a fresh checkout', () => {
  test('is set up on stderr, once, and runs the CLI in the same process', async () => {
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
    await run(['scripts/tasks.ts', 'build']);
    await run(['scripts/tasks.ts', 'build']);
    writeLock('2.0.0');
    await run(['scripts/tasks.ts', 'build']);
    expect(fs.readFileSync(at('npm.log'), 'utf8')).toBe('ci\nci\n');
  });
});

describe('npm start', () => {
  const start = (env) => run(['scripts/tasks.ts', 'start'], env);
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

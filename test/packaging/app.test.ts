// The Linux folder as it ships, fuses and all, on a PATH with no Node.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { onTestFinished, test } from 'vitest';
import { feedRows, masterSwitch } from '../desktop/support/app.ts';
import { expect } from '../desktop/support/expect.ts';
import { expectGuardedPush, useCommandOnPath } from './support/lasting.ts';
import { doMainJob, installed, newUser } from './support/user.ts';

const FOLDER = installed('packaged app', 'linux-unpacked');
const CLI = join(FOLDER, 'resources', 'bin', 'gatehouse');

test('it does the main job, seen in its window, and takes neither a debugger nor code from outside', async () => {
  const user = await newUser(CLI, { display: true });
  const preload = join(user.root, 'preload.cjs');
  writeFileSync(preload, 'require("fs").writeFileSync(`${__filename}.ran`, "")');
  // Playwright's own launcher needs the debugger, so the window is reached as a browser's is.
  const args = ['--no-sandbox', '--disable-gpu', '--remote-debugging-port=0', '--inspect=0'];
  const app = spawn(join(FOLDER, 'Gatehouse'), args, { env: { ...user.env, NODE_OPTIONS: `--require ${preload}` } });
  onTestFinished(() => void app.kill());
  let stderr = '';
  app.stderr.on('data', (chunk) => (stderr += chunk));
  await expect.poll(() => existsSync(join(user.data, 'service.json')), { timeout: 60_000 }).toBe(true);
  const browser = await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(stderr)![1]);
  const pages = () => browser.contexts().flatMap((context) => context.pages());
  await expect.poll(pages, { timeout: 60_000 }).toHaveLength(1);
  const [page] = pages();

  expect(await (await user.start()).status()).toMatchObject({ shell: 'desktop', pid: app.pid });
  await doMainJob(user);
  await expect(masterSwitch(page)).toBeChecked();
  await expect(feedRows(page).filter({ hasText: 'Bash: cat .env' })).toContainText(/stopped.*blocked/);
  expect(stderr).not.toContain('Debugger listening');
  expect(existsSync(`${preload}.ran`)).toBe(false);
});

test('`run` starts the app, whose PATH script and git hooks need no Node', async () => {
  const user = await newUser(CLI, { display: true });
  expect(await (await user.start()).status()).toMatchObject({ shell: 'desktop' });
  await useCommandOnPath(user);
  await expectGuardedPush(user);
});

test("with no display `run` starts a headless service, and an agent gets the user's environment", async () => {
  const user = await newUser(CLI);
  user.command = join(user.root, 'linked');
  symlinkSync(CLI, user.command);
  expect(await (await user.start()).status()).toMatchObject({ shell: 'headless' });

  const theirs = { NODE_EXTRA_CA_CERTS: join(user.root, 'company.pem'), NODE_OPTIONS: '--max-old-space-size=4096' };
  writeFileSync(theirs.NODE_EXTRA_CA_CERTS, '');
  Object.assign(user.env, theirs);
  const seen = await user.succeed('run', '--', 'env');
  for (const [name, value] of Object.entries(theirs)) expect(seen).toContain(`${name}=${value}\n`);
  expect(seen).not.toContain('ELECTRON_RUN_AS_NODE');
});

test('a new plugin passes its test on the packaged runtime, and the demo plays', async () => {
  const user = await newUser(CLI);
  await user.succeed('plugin', 'new', 'mine');
  expect(await user.succeed('plugin', 'test', './mine')).toContain('mine passes');
  expect(await user.succeed('demo')).toContain('blocked');
});

test('the bundled plugins have the bytes that npm installs, and no library comes along', () => {
  const filesIn = (root: string) =>
    readdirSync(join(root, 'dist', 'plugins'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .toSorted()
      .map((path) => [path.slice(root.length), readFileSync(path, 'base64')]);
  const app = join(FOLDER, 'resources', 'app');
  expect(filesIn(app)).toEqual(filesIn(installed('git', 'node_modules', 'gatehouse')));
  expect(readdirSync(app)).not.toContain('node_modules');
});

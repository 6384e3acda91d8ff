import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'vitest';
import { VERSION } from '../../src-main/home/install.ts';
import { button, feedRows, masterSwitch, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { setScene, type Scene } from './support/scene.ts';
import { watchTray } from './support/tray.ts';

function userFile(scene: Scene, path: string, content: string) {
  const file = join(scene.root, 'user', path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

test('an agent is connected after a preview, and Quit offers to disconnect it', async () => {
  const scene = await setScene();
  const original = '{\n  "theme": "dark"\n}\n';
  const file = userFile(scene, '.claude/settings.json', original);
  const app = await openApp(scene);
  const { page, endpoints } = app;
  const claude = page.getByRole('group', { name: 'Claude Code' });
  const dialog = page.getByRole('dialog');
  const route = `${endpoints.proxy}/claude/anthropic`;
  await expect(claude).toContainText('found');
  await expectAccessible(page);

  await button(claude, 'Connect…').click();
  await expect(dialog).toContainText(`env.ANTHROPIC_BASE_URL = ${route}`);
  await expect(dialog).toContainText(file);
  await expectAccessible(page);
  expect(readFileSync(file, 'utf8')).toBe(original);
  await button(dialog, 'Connect').click();
  await expect(claude).toContainText('connected');
  expect(readFileSync(file, 'utf8')).toContain(route);
  await button(claude, 'Disconnect').click();
  await expect(claude).toContainText('found');
  expect(readFileSync(file, 'utf8')).toBe(original);

  await expect(app.client.connectAgent('claude', 'an old digest')).rejects.toThrow('changed since you looked');
  await app.client.connectAgent('claude', (await app.client.previewConnect('claude')).digest);
  const tray = await watchTray(app);
  await app.pinPhrase();
  const dialogs = await app.answerDialogs('Keep running');
  await tray.click('Quit Gatehouse');
  await expect.poll(dialogs).toMatchObject([{ checkboxLabel: 'Disconnect claude', checkboxChecked: true }]);
  expect(readFileSync(file, 'utf8')).toContain(route);
  await app.answerDialogs('Quit');
  await tray.click('Quit Gatehouse');
  expect(await app.exitCode).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(original);
});

test('the bundled plugins are pinned in one click and only observe, and the page stays within reach', async () => {
  const { page, client, send } = await openApp(await setScene());
  await send('hello');
  await expect(feedRows(page)).toHaveCount(1);
  await button(page, 'Set up').click();
  await button(page, 'Pin and observe').click();
  await expect(page.getByRole('main').getByText('observing', { exact: true })).toHaveCount(2);
  expect((await client.status()).plugins).toMatchObject([
    { alias: 'tool-policy', armed: [] },
    { alias: 'content-filter', armed: [] },
  ]);
  await expect(masterSwitch(page)).not.toBeChecked();
  await expectAccessible(page);
  await button(page, 'Traffic').click();
  await expect(feedRows(page)).toHaveCount(1);
});

test('`gatehouse` is put on the PATH, and `uninstall` takes it off', async () => {
  const scene = await setScene();
  const command = join(scene.root, 'user', '.local', 'bin', 'gatehouse');
  const { page } = await openApp(scene);
  await button(page, 'Put gatehouse on the PATH').click();
  await expect(page.getByText(`The command is at ${command}`)).toContainText('add that folder to your PATH');
  expect(execFileSync(command, ['--version'], { env: scene.env, encoding: 'utf8' }).trim()).toBe(VERSION);
  expect(await scene.cli('uninstall', '--yes')).toMatchObject({ code: 0, output: expect.stringContaining(command) });
  expect(existsSync(command)).toBe(false);
});

test('another program named gatehouse is neither overwritten nor removed', async () => {
  const scene = await setScene();
  const command = userFile(scene, '.local/bin/gatehouse', 'not ours');
  const { page, client } = await openApp(scene);
  await expect(page.getByText('is another program')).toBeVisible();
  await expect(client.installCommand()).rejects.toThrow('left alone');
  expect((await scene.cli('uninstall', '--yes')).code).toBe(0);
  expect(readFileSync(command, 'utf8')).toBe('not ours');
});

test("the demo plays in a window of its own, leaves the user's home alone, and ends with that window", async () => {
  const scene = await setScene();
  const scratch = join(scene.root, 'scratch');
  mkdirSync(scratch);
  const demoHomes = () => readdirSync(scratch).filter((name) => name.startsWith('gatehouse-demo-'));
  const { page, electron, client } = await openApp(scene, { env: { TMPDIR: scratch } });
  const { act } = await client.status();

  const [demo] = await Promise.all([electron.waitForEvent('window'), button(page, 'Watch a demo').click()]);
  await expect(demo.getByRole('note')).toContainText('This is a demo');
  await expect(demo).toHaveTitle('Gatehouse demo');
  await expect(feedRows(demo).first()).toContainText(/git push --force.*blocked/, { timeout: 90_000 });
  await expect(feedRows(demo).filter({ hasText: 'would block' })).not.toHaveCount(0);
  await expectAccessible(demo);
  expect(demoHomes()).toHaveLength(1);

  await electron.browserWindow(demo).then((window) => window.evaluate((each) => each.close()));
  await expect.poll(demoHomes).toEqual([]);
  expect(await client.exchanges()).toEqual([]);
  expect((await client.status()).act).toBe(act);
  expect(scene.provider.exchanges).toEqual([]);
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Providers' })).toContainText(scene.provider.url);
});

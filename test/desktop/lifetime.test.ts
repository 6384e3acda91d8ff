import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { feedRows, launchApp, openApp, spawnApp, type App } from './support/app.ts';
import { expect } from './support/expect.ts';
import { setScene, type Scene } from './support/scene.ts';

const windowCount = ({ electron }: Pick<App, 'electron'>) =>
  electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);

test('closing the window leaves the proxy running, and a second launch opens it again', async () => {
  const scene = await setScene(() => ({ text: 'Still here' }));
  const app = await openApp(scene);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect.poll(() => windowCount(app)).toBe(0);
  expect(await scene.claude('Hello')).toMatchObject({ code: 0, output: expect.stringContaining('Still here') });

  const reopened = app.electron.waitForEvent('window');
  expect(await spawnApp(scene).exitCode).toBe(0);
  await expect(feedRows(await reopened).first()).toContainText('Still here');
});

test('--hidden starts with no window, until `gatehouse open`', async () => {
  const scene = await setScene();
  const app = await launchApp(scene, { args: ['--hidden'] });
  expect((await app.send('hello')).status).toBe(200);
  expect(await windowCount(app)).toBe(0);
  expect(statSync(scene.home.root).mode & 0o777).toBe(0o700);

  expect((await scene.cli('open')).code).toBe(0);
  await expect(feedRows(await app.electron.firstWindow())).toHaveCount(1);
});

test('a renderer crash leaves the proxy running, and the window comes back', async () => {
  const { electron, send } = await openApp(await setScene(() => ({ text: 'After the crash' })));
  await electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()));
    webContents.forcefullyCrashRenderer();
    await reloaded;
  });
  expect((await send('hello')).status).toBe(200);
  // Playwright gives up on a page that has crashed, so ask Electron.
  const shown = () =>
    electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText'),
    );
  await expect.poll(shown).toContain('After the crash');
});

test.for<[string, (app: App, scene: Scene) => unknown]>([
  ['SIGTERM', ({ electron }) => electron.process().kill('SIGTERM')],
  ['SIGINT', ({ electron }) => electron.process().kill('SIGINT')],
  ['Quit', ({ electron }) => electron.evaluate(({ app }) => app.quit())],
  ['`gatehouse stop`', (_app, scene) => scene.cli('stop')],
])('%s stops the service cleanly', async ([, stop]) => {
  const scene = await setScene();
  const app = await openApp(scene);
  await app.send('hello');
  await stop(app, scene);
  expect(await app.exitCode).toBe(0);
  expect(existsSync(scene.home.endpoints)).toBe(false);
  expect((await scene.cli('verify')).code).toBe(0);
});

// The box opens before a debugger could attach, so this is loaded ahead of the app.
const PRINT_AND_CLOSE_BOXES = `
require('electron').dialog.showMessageBox = async ({ type, detail }) => console.log('Native ' + type + ' box: ' + detail);
`;

test('a taken port is named on stderr and in a native box, and the app exits 1', async () => {
  const scene = await setScene();
  const preload = join(scene.root, 'boxes.cjs');
  writeFileSync(preload, PRINT_AND_CLOSE_BOXES);
  const port = String(scene.provider.port);
  const app = spawnApp(scene, { args: ['--require', preload], env: { GATEHOUSE_PORT: port } });
  expect(await app.exitCode).toBe(1);
  expect(app.output()).toMatch(new RegExp(`Gatehouse could not start.*${port}`));
  expect(app.output()).toMatch(new RegExp(`Native error box: .*${port}`));
});

test('a GATEHOUSE_PORT that is no port is refused, and a signal ends the wait at the real box', async () => {
  const app = spawnApp(await setScene(), { env: { GATEHOUSE_PORT: '80x' } });
  await expect.poll(app.output).toContain('GATEHOUSE_PORT is "80x"');
  await new Promise((resolve) => setTimeout(resolve, 2000));
  expect(app.child.exitCode).toBeNull();
  app.child.kill('SIGTERM');
  expect(await app.exitCode).toBe(1);
});

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { button, detailPane, launchApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { watchNotifications, watchTray } from './support/tray.ts';

test('a new block notifies once, and the notification and the menu open it', async () => {
  const scene = await setScene();
  const app = await launchApp(scene, { args: ['--hidden'] });
  const [tray, notifications] = [await watchTray(app), await watchNotifications(app)];
  await app.pinPhrase();
  await app.send(`only observed: ${PHRASE}`);
  await app.client.arm();
  for (let tries = 0; tries < 3; tries++) await app.send(`first ${PHRASE}`, 'claude');
  await app.send(`second ${PHRASE}`, 'other');

  await expect.poll(notifications.read).toEqual([
    {
      title: 'Blocked claude: phrase',
      body: expect.stringMatching(/^block-phrase stopped the request\..*\/rewind.*allow it\.$/),
    },
    { title: 'Blocked other: phrase', body: expect.not.stringContaining(PHRASE) },
  ]);
  await notifications.click(0);
  const pane = detailPane(await app.electron.firstWindow());
  await expect(pane).toContainText(`first ${PHRASE}`);
  await expect(pane).toContainText('/rewind');
  await expect(button(pane, 'Allow')).toBeVisible();
  await button(pane, 'What the agent was told').click();
  await expect(pane).toContainText('Gatehouse blocked this request');

  const recent = (await tray.read()).labels.filter((label) => label.includes('Blocked'));
  expect(recent).toEqual([expect.stringContaining('other'), expect.stringContaining('claude')]);
  await tray.click(recent[0]);
  await expect(pane).toContainText(`second ${PHRASE}`);

  const closed = join(scene.root, 'closed');
  await notifications.logClosing(closed);
  await app.quit();
  expect(readFileSync(closed, 'utf8').trim().split('\n').toSorted()).toEqual([
    'Blocked claude: phrase',
    'Blocked other: phrase',
  ]);
});

test('a plugin that remembers nothing still notifies once for a retry', async () => {
  const scene = await setScene();
  const app = await launchApp(scene, { args: ['--hidden'] });
  const notifications = await watchNotifications(app);
  await app.client.pin({ source: scene.writePlugin('1.0.0', {}, 'block') });
  await app.client.arm();
  for (const prompt of ['same', 'same', 'same']) await app.send(prompt);
  await app.send('same', 'other');
  await expect
    .poll(notifications.read)
    .toMatchObject([{ title: 'Blocked script: mine' }, { title: 'Blocked other: mine' }]);
});

test('Start at login writes and removes an XDG autostart entry, as does `uninstall`', async () => {
  const scene = await setScene();
  const config = join(scene.root, 'user', '.config');
  const entry = join(config, 'autostart', 'gatehouse.desktop');
  const app = await launchApp(scene, { args: ['--hidden'] });
  const tray = await watchTray(app);
  await app.pinPhrase();

  for (const atLogin of [true, false, true]) {
    await tray.click('Start at login');
    await expect.poll(tray.read).toMatchObject({ atLogin });
    expect(existsSync(entry)).toBe(atLogin);
  }
  expect(readFileSync(entry, 'utf8')).toMatch(
    new RegExp(`^Exec="env" "GATEHOUSE_HOME=${scene.home.root}".* "--hidden"$`, 'm'),
  );
  expect((await scene.cli('uninstall', '--yes')).code).toBe(0);
  expect(existsSync(entry)).toBe(false);
});

test('Quit warns of a live session, and by default keeps running', async () => {
  const app = await launchApp(await setScene(), { args: ['--hidden'] });
  const tray = await watchTray(app);
  await app.pinPhrase();
  await app.send('hello', 'claude');
  const dialogs = await app.answerDialogs('Keep running');
  await tray.click('Quit Gatehouse');
  await expect.poll(dialogs).toMatchObject([{ detail: expect.stringContaining('1 session of claude'), defaultId: 0 }]);
  expect((await app.send('still here')).status).toBe(200);

  await app.answerDialogs('Quit');
  await tray.click('Quit Gatehouse');
  expect(await app.exitCode).toBe(0);
});

test('a second Quit leads back to the open warning, and raises no other', async () => {
  const app = await launchApp(await setScene(), { args: ['--hidden'] });
  const tray = await watchTray(app);
  await app.pinPhrase();
  await app.send('hello', 'claude');
  const seen = await app.electron.evaluateHandle(({ BrowserWindow, dialog }) => {
    const counts = { raised: 0, boxes: 0 };
    BrowserWindow.prototype.show = () => counts.raised++;
    dialog.showMessageBox = () => new Promise(() => counts.boxes++);
    return counts;
  });

  await tray.click('Quit Gatehouse');
  await expect.poll(() => seen.jsonValue()).toEqual({ raised: 1, boxes: 1 });
  await tray.click('Quit Gatehouse');
  await expect.poll(() => seen.jsonValue()).toEqual({ raised: 2, boxes: 1 });
});

import { test } from 'vitest';
import { trayState } from '../../src-main/desktop/tray-state.ts';
import { launchApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';
import { watchTray } from './support/tray.ts';

test('the tray follows the service, and its menu arms, disarms, opens and quits', async () => {
  const app = await launchApp(await setScene(), { args: ['--hidden'] });
  const tray = await watchTray(app);

  await app.pinPhrase();
  await expect.poll(tray.read).toMatchObject({ icon: 'observing.png', checked: false });
  expect((await tray.read()).labels).toEqual([
    'Observing: nothing is stopped',
    'Enforce',
    'See what Enforce would have stopped',
    'Open Gatehouse',
    'Start at login',
    'Quit Gatehouse',
  ]);

  await tray.click('Enforce');
  await expect.poll(tray.read).toMatchObject({ icon: 'enforcing.png', checked: true });

  const dialogs = await app.answerDialogs('Keep enforcing');
  await tray.click('Enforce');
  await expect.poll(dialogs).toHaveLength(1);
  expect(await tray.read()).toMatchObject({ icon: 'enforcing.png', checked: true });

  await app.answerDialogs('Approve');
  await tray.click('Enforce');
  await expect.poll(tray.read).toMatchObject({ icon: 'observing.png', checked: false });
  await app.client.unpin('block-phrase');
  await expect.poll(tray.read).toMatchObject({ icon: 'idle.png' });

  const windowCount = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);
  await (await app.electron.firstWindow()).close();
  await expect.poll(windowCount).toBe(0);
  await tray.click('Open Gatehouse');
  await expect.poll(windowCount).toBe(1);

  await tray.click('Quit Gatehouse');
  expect(await app.exitCode).toBe(0);
});

test('the status line names each problem, and a partly armed policy', async () => {
  const { client, pinPhrase } = await launchApp(await setScene(), { args: ['--hidden'] });
  await pinPhrase();
  const status = await client.arm({ stages: ['model.request'] });

  expect(trayState(status)).toEqual({ icon: 'enforcing', lines: [expect.stringMatching(/^Partly armed: 1 of/)] });
  expect(trayState({ ...status, recordProblem: 'The disk is full.' })).toEqual({
    icon: 'attention',
    lines: [expect.stringContaining('record cannot be written'), expect.stringContaining('Partly armed')],
  });
  expect(trayState({ ...status, actsProblem: 'Act 2 was edited.' })).toEqual({
    icon: 'attention',
    lines: [expect.stringContaining('acts fail to verify')],
  });
});

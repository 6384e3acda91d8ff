import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron } from 'playwright';
import { onTestFinished, test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { Client } from '../../src-main/contract/client.ts';
import { electronPath } from '../support/electron.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { appEnv, button, feedRows, masterSwitch } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

// Electron's Chromium with none of our main process stands in for a browser.
const BARE_BROWSER = `
const { app, BrowserWindow } = require('electron');
app.whenReady().then(() => new BrowserWindow({ width: 1200, height: 800 }).loadURL('about:blank'));
`;

test('the same page pins, arms and watches in a browser against `gatehouse serve`', async () => {
  const scene = await setScene(shellTurn(`touch ${PHRASE}`));
  const service = scene.startCli('serve', '--port', '0', '--json');
  const [line] = await once(createInterface(service.stdout), 'line');
  const endpoints = JSON.parse(line);
  const client = new Client(endpoints);
  for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, scene.provider.url);

  const script = join(scene.root, 'browser.cjs');
  writeFileSync(script, BARE_BROWSER);
  const browser = await _electron.launch({
    executablePath: electronPath(),
    args: ['--disable-gpu', script],
    env: appEnv(scene),
  });
  onTestFinished(() => browser.close());
  const page = await browser.firstWindow();
  await page.goto(windowUrl(endpoints));

  await button(page, 'Plugins').click();
  await button(page, 'Pin block-phrase').click();
  await page.getByLabel('Settings').fill(JSON.stringify({ phrase: PHRASE }));
  await button(page.getByRole('dialog'), 'Pin').click();
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();
  await expect(button(page, 'Browse')).toHaveCount(0);
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('Needs only the API token');

  await button(page, 'Traffic').click();
  expect((await scene.claude('Go on')).code).toBe(1);
  await expect(feedRows(page).first()).toContainText(/stopped.*blocked/);

  await client.stop();
  await expect(page.getByRole('alert')).toContainText('connection to Gatehouse is lost');
  await expect(masterSwitch(page)).toBeDisabled();
});

import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { assistant, call, result, user } from '../insight/support.ts';
import { filesHolding } from '../support/home-files.ts';
import { button } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { openBrowser } from './support/browser.ts';
import { expect } from './support/expect.ts';
import { PHRASE } from './support/scene.ts';
import { openTalking } from './support/talk.ts';

const READ = [
  user('Fix the shop'),
  assistant(call('a', 'Read', { file_path: '.env' })),
  user(result('a', `K=${PHRASE}`)),
];

test('Trace answers, leads to the exchange, and leaves the text in no address or file', async () => {
  const { page, pane, say, scene, quit } = await openTalking();
  await say(READ, { headers: { 'x-api-key': 'dummy' } });
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  await button(page, 'Trace').click();
  await page.keyboard.type('bidden-fru');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Yes, it was sent' })).toBeVisible();
  await expect(page.getByRole('article')).toContainText('Read byRead .env');
  await expectAccessible(page);

  await page.getByRole('article').getByRole('button').first().click();
  await expect(pane).toContainText(PHRASE);
  await button(page, 'Trace').click();
  const unsent = 'a-text-that-was-only-traced';
  await page.getByLabel('Text to trace').fill(unsent);
  await expect(page.getByRole('article')).toHaveCount(0);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Not found in the record' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Not searched' })).toContainText('x-api-key');

  const kept = await page.evaluate(() => JSON.stringify([location.href, sessionStorage, localStorage]));
  expect(kept + addresses.join()).not.toContain(unsent);
  await quit();
  expect(filesHolding(scene.root, unsent)).toEqual([]);
});

test('Export warns, saves in the app and in a browser, and the bundle can be checked', async () => {
  const { page, electron, endpoints, scene, say, pinPhrase, client } = await openTalking();
  await pinPhrase();
  await client.arm();
  await say(READ);
  const file = join(scene.work, 'saved.gatehouse');
  // This stands in for the native dialog.
  await electron.evaluate(({ BrowserWindow }, path) => {
    BrowserWindow.getAllWindows()[0].webContents.session.on('will-download', (_event, item) => item.setSavePath(path));
  }, file);
  const openExport = async (window: typeof page) => {
    await window
      .locator('.sessions')
      .getByRole('button', { name: /^(?!All).*claude/ })
      .click();
    await button(window, 'Export').click();
    await expect(window.getByRole('dialog').getByRole('alert')).toContainText('block-phrase/phrase in 1 exchange');
  };

  await openExport(page);
  await expectAccessible(page);
  await button(page, 'Save anyway').click();
  await expect.poll(() => existsSync(file) && statSync(file).mode & 0o777).toBe(0o600);
  await button(page, 'Policy').click();
  const bundles = page.getByRole('region', { name: 'Bundles' });
  await bundles.locator('input').setInputFiles(file);
  await expect(bundles).toContainText('The bundle is as it was signed: 1 exchange, all of one session');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"block"', '"allow"'));
  await bundles.locator('input').setInputFiles(file);
  await expect(bundles).toContainText(/entry \d \(the \w+ of exchange \w+\) was edited/);
  await expectAccessible(page);

  const tab = await openBrowser(scene, windowUrl(endpoints));
  await openExport(tab);
  await tab.getByRole('radio', { name: /^Web page/ }).check();
  const [download] = await Promise.all([tab.waitForEvent('download'), button(tab, 'Save anyway').click()]);
  const saved = join(scene.work, download.suggestedFilename());
  await download.saveAs(saved);
  await tab.goto(`file://${saved}`);
  await expect(tab.locator('mark')).toHaveText(PHRASE);
  await expect(tab.locator('body')).toHaveCSS('max-width', '920px');
  await expectAccessible(tab);
});

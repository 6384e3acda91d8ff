// Needs `chromium` on the PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';
import { onTestFinished, test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { button, feedRows, masterSwitch } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene, type Scene } from './support/scene.ts';
import { serve } from './support/serve.ts';

async function openBrowser(scene: Scene, url: string) {
  const candidates = (process.env['PATH'] ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('This test needs `chromium` on the PATH. On Debian: apt-get install chromium');
  const browser = await chromium.launch({
    executablePath,
    env: scene.env,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext()).newPage();
  await page.goto(url);
  return page;
}

test('in a browser against `gatehouse serve`: a live row, a pin, the switch and a block', async () => {
  const scene = await setScene(shellTurn(`touch ${PHRASE}`));
  const { endpoints, client } = await serve(scene);
  const page = await openBrowser(scene, windowUrl(endpoints));
  await expect(page.getByText('gatehouse run -- claude')).toBeVisible();
  await expectAccessible(page);

  expect((await scene.claude('Go on')).code).toBe(0);
  await expect(feedRows(page).filter({ hasText: 'Bash: touch' })).toContainText('not asked');

  await button(page, 'Plugins').click();
  await button(page, 'Pin block-phrase').click();
  await page.getByLabel('Phrase', { exact: true }).fill(PHRASE);
  await button(page.getByRole('dialog'), 'Pin').click();
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();
  await expect(button(page, 'Browse')).toHaveCount(0);
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('Needs only the API token');

  await button(page, 'Traffic').click();
  expect((await scene.claude('Go on')).code).toBe(1);
  await expect(feedRows(page).first()).toContainText('blocked');
  await expectAccessible(page);

  await client.stop();
  await expect(page.getByRole('alert')).toContainText('connection to Gatehouse is lost');
  await expect(masterSwitch(page)).toBeDisabled();
});

test('in a browser the demo gets a tab, and ends with the service that started it', async () => {
  const scene = await setScene();
  const { endpoints, client } = await serve(scene);
  const page = await openBrowser(scene, windowUrl(endpoints));
  await client.startDemo();
  const [demo] = await Promise.all([
    page.context().waitForEvent('page'),
    button(page, /^(Watch a|Show the) demo$/).click(),
  ]);
  await expect(demo.getByRole('note')).toContainText('This is a demo');
  await client.stop();
  await expect(demo.getByText('The demo has ended')).toBeVisible();
});

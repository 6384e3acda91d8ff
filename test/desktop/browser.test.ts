import { test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { button, feedRows, masterSwitch } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { openBrowser } from './support/browser.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { serve } from './support/serve.ts';

test('in a browser against `gatehouse serve`: a live row, a pin, the switch and a block', async () => {
  const scene = await setScene(shellTurn(`touch ${PHRASE}`));
  const { endpoints, client } = await serve(scene);
  const page = await openBrowser(scene, windowUrl(endpoints));
  await expect(page.getByText('gatehouse run -- claude')).toBeVisible();
  await expectAccessible(page);

  expect((await scene.claude('Go on')).code).toBe(0);
  await expect(feedRows(page).filter({ hasText: 'Bash: touch' }).last()).toContainText('not asked');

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

import { test } from 'vitest';
import { button, masterSwitch, openApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

async function openArmed() {
  const scene = await setScene();
  const app = await openApp(scene);
  await app.pinPhrase();
  await app.client.arm();
  await expect(masterSwitch(app.page)).toBeChecked();
  return { scene, ...app };
}

test('disarming needs the native dialog, whose default keeps enforcing', async () => {
  const { page, send, answerDialogs } = await openArmed();

  const refused = await answerDialogs('Keep enforcing');
  await masterSwitch(page).click();
  await expect(page.getByRole('alert')).toContainText(/approved/);
  const [box] = await refused();
  expect(box.detail).toContain('block-phrase');
  expect([box.buttons![box.defaultId!], box.buttons![box.cancelId!]]).toEqual(['Keep enforcing', 'Keep enforcing']);
  await expect(masterSwitch(page)).toBeChecked();
  expect((await send(PHRASE)).status).toBe(400);

  const approved = await answerDialogs('Approve');
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).not.toBeChecked();
  expect(await approved()).toHaveLength(1);
  expect((await send(PHRASE)).status).toBe(200);
});

test('the command line cannot disarm past the dialog', async () => {
  const { scene, client, answerDialogs } = await openArmed();
  const dialogs = await answerDialogs('Keep enforcing');
  expect((await scene.cli('disarm')).code).toBe(1);
  expect(await dialogs()).toHaveLength(1);
  expect((await client.status()).enforcing).toBe(true);
});

test('while the real dialog is open, the proxy serves and still enforces, and the app can quit', async () => {
  const { page, send, quit } = await openArmed();
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toHaveAttribute('aria-busy', 'true');
  expect((await send('hello')).status).toBe(200);
  expect((await send(PHRASE)).status).toBe(400);
  await expect(masterSwitch(page)).toHaveAttribute('aria-busy', 'true');
  await expect(masterSwitch(page)).toBeChecked();
  expect(await quit()).toBe(0);
});

test('the fail mode changes from the Policy page', async () => {
  const { page, client, answerDialogs } = await openArmed();
  const dialogs = await answerDialogs('Approve');
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('native dialog');
  await button(page, 'Let it through').click();
  await expect(button(page, 'Let it through')).toHaveAttribute('aria-pressed', 'true');
  expect((await client.status()).failMode).toBe('open');
  expect(await dialogs()).toHaveLength(1);
});

test('a locked key asks for its passphrase in the window', async () => {
  const scene = await setScene();
  const first = await openApp(scene);
  await first.pinPhrase();
  await first.answerDialogs('Approve');
  await first.client.setPassphrase('correct hörse');
  await first.quit();

  const { page } = await openApp(scene);
  await button(page, 'Policy').click();
  const key = page.getByRole('region', { name: 'Signing key' });
  await expect(key).toContainText(/Locked.*encrypted with your passphrase/);

  await masterSwitch(page).click();
  await page.getByLabel('Passphrase', { exact: true }).fill('wrong');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText(/passphrase/);
  await expect(masterSwitch(page)).not.toBeChecked();

  await button(key, 'Unlock').click();
  await page.getByLabel('Passphrase', { exact: true }).fill('correct hörse');
  await page.keyboard.press('Enter');
  await expect(key).toContainText('Ready to sign');
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();
});

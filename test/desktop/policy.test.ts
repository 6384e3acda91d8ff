import { appendFileSync, chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { button, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

const guardrails = [
  { id: 'plain', title: 'Plain', default: true },
  { id: 'fancy', title: 'Fancy', plan: 'premium' },
];

test('guardrails are set by default and per agent, and are locked only once the plan is lowered', async () => {
  const scene = await setScene();
  const { page, client, send } = await openApp(scene);
  await client.pin({ source: scene.writePlugin('1.0.0', { guardrails }) });
  await send('hello', 'alice');
  await button(page, 'Policy').click();
  const section = page.getByRole('region', { name: 'Guardrails' });
  const tick = (title: string, whose: string) => section.getByLabel(`${title} of mine, ${whose}`);
  const enabled = async (agent: string) => (await client.guardrails(agent)).enabledGuardrails;
  await expect(tick('Plain', 'for alice')).toBeChecked();
  await expect(section).not.toContainText(/plan/);

  await tick('Fancy', 'by default').click();
  await expect(tick('Fancy', 'for alice')).toBeChecked();
  await tick('Plain', 'for alice').click();
  await expect(tick('Plain', 'for alice')).not.toBeChecked();
  expect([await enabled('alice'), await enabled('other')]).toEqual([['fancy'], ['plain', 'fancy']]);
  await button(section, 'Add an agent…').click();
  await section.getByLabel('Agent', { exact: true }).fill('bob');
  await page.keyboard.press('Enter');
  await expect(tick('Plain', 'for bob')).toBeChecked();
  await expectAccessible(page);

  await button(section, 'Use the default for alice').click();
  await expect(tick('Plain', 'for alice')).toBeChecked();
  await client.setConfig('plan', 'free');
  await expect(section).toContainText('Needs the premium plan');
  await tick('Plain', 'for bob').click();
  await expect.poll(() => enabled('bob')).toEqual([]);
});

test('a provider is added and changed, and each change reads as history', async () => {
  const scene = await setScene();
  const { page, client } = await openApp(scene);
  await button(page, 'Policy').click();
  const dialog = page.getByRole('dialog');
  await button(page, 'Add a provider…').click();
  await dialog.getByLabel('Name').fill('gateway');
  await dialog.getByLabel('URL').fill('no url');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('http or https URL');
  await expect(button(dialog, 'Save')).toBeFocused();
  await expectAccessible(page);
  await dialog.getByLabel('URL').fill(scene.provider.url);
  await button(dialog, 'Save').click();
  await button(page, 'Change gateway').click();
  await dialog.getByLabel('URL').fill(`${scene.provider.url}/v2`);
  await button(dialog, 'Save').click();

  const newest = page.getByRole('region', { name: 'History' }).getByRole('listitem').first();
  await expect(newest).toContainText(/Set provider gateway to .*\/v2 in force/);
  expect((await client.policy()).providers['gateway']).toBe(`${scene.provider.url}/v2`);
});

test('a passphrase is set and removed', async () => {
  const { page, client } = await openApp(await setScene());
  await button(page, 'Policy').click();
  await button(page, 'Set a passphrase…').click();
  await page.getByLabel('New passphrase').fill('correct hörse');
  await page.getByLabel('The same again').fill('correct horse');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('differ');
  await page.getByLabel('The same again').fill('correct hörse');
  await button(page, 'Save').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('encrypted with your passphrase');

  await button(page, 'Remove passphrase…').click();
  await page.getByLabel('Passphrase', { exact: true }).fill('correct hörse');
  await expectAccessible(page);
  await button(page, 'Continue').click();
  await expect(button(page, 'Set a passphrase…')).toBeVisible();
  expect((await client.status()).key.passphrase).toBe(false);
});

test('Verify passes an untouched home, and names an edited pin', async () => {
  const scene = await setScene();
  const { page, send, pinPhrase } = await openApp(scene);
  const pin = await pinPhrase();
  await send('hello');
  await button(page, 'Policy').click();
  const result = page.getByRole('region', { name: 'Integrity' }).getByRole('status');
  await button(page, 'Verify').click();
  await expect(result).toContainText(/Nothing was altered.*8 acts and 1 pin/);

  const program = join(scene.home.pins, pin.digest.replace('sha256:', ''), 'main.mjs');
  chmodSync(program, 0o600);
  appendFileSync(program, '\n// edited\n');
  await button(page, 'Verify').click();
  await expect(result).toContainText(/does not verify.*Pin block-phrase.*edited/);
  await expectAccessible(page);
});

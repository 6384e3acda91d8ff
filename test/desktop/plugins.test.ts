import { join } from 'node:path';
import { test } from 'vitest';
import { button, feedRows, masterSwitch, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

test('a bundled plugin is pinned through its preview, and armed stage by stage', async () => {
  const { page, client, send } = await openApp(await setScene());
  const preview = await client.previewPin('block-phrase');
  await button(page, 'Pin a plugin').click();
  await button(page, 'Pin block-phrase').click();

  const dialog = page.getByRole('dialog');
  for (const part of [preview.digest, 'model.response', ...preview.disclosures]) {
    await expect(dialog).toContainText(part.replaceAll('`', ''));
  }
  await dialog.getByLabel('Alias').fill('fruit');
  await expectAccessible(page);
  await button(dialog, 'Edit as JSON').click();
  await dialog.getByLabel('Settings').fill('{phrase');
  await button(dialog, 'Pin').click();
  await expect(dialog.getByLabel('Settings')).toHaveJSProperty('validity.customError', true);
  await dialog.getByLabel('Settings').fill('{"phrase": 7}');
  await button(dialog, 'Pin').click();
  await expect(dialog.getByRole('alert')).toContainText('string');
  await dialog.getByLabel('Settings').fill('{}');
  await button(dialog, 'Edit as a form').click();
  await dialog.getByLabel('Phrase', { exact: true }).fill(PHRASE);
  await button(dialog, 'Pin').click();

  const card = page.getByRole('article', { name: 'fruit' });
  await expect(card).toContainText('running');
  await page.getByRole('switch', { name: 'Arm fruit at model.request' }).click();
  await expect(masterSwitch(page)).toHaveAccessibleDescription(/Partly armed: 1 of/);
  await expect(page.getByRole('switch', { name: /enforce/i })).toHaveCount(1);
  expect((await client.status()).plugins).toMatchObject([{ alias: 'fruit', armed: ['model.request'] }]);

  await button(page, 'Arm the rest').click();
  await expect(masterSwitch(page)).toHaveAccessibleDescription(/^Armed/);
  await send(PHRASE);
  await expect(card).toContainText(/Median .* ms, worst .*s, over the last 1 call/);
  await expectAccessible(page);
  await button(page, 'Traffic').click();
  await expect(feedRows(page)).toContainText(/stopped.*blocked/);
});

test('a folder is pinned, re-pinned once it has changed, and unpinned', async () => {
  const scene = await setScene();
  const folder = scene.writePlugin();
  const { page, electron, client } = await openApp(scene);
  await button(page, 'Plugins').click();

  await page.getByLabel('Plugin folder').fill(join(scene.root, 'nowhere'));
  await button(page, 'Pin folder').click();
  await expect(page.getByRole('alert')).toContainText('nowhere');

  await electron.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, folder);
  await button(page, 'Browse').click();
  await button(page.getByRole('dialog'), 'Pin').click();
  const card = page.getByRole('article', { name: 'mine' });
  await expect(card).toContainText('running');
  await button(card, /^Standard error/).click();
  await expect(card).toContainText('mine is listening');
  await expectAccessible(page);

  scene.writePlugin('2.0.0');
  await button(page, 'Traffic').click();
  await button(page, 'Plugins').click();
  await expect(card).toContainText('Its source has changed');
  await button(card, 'Re-pin…').click();
  await expect(page.getByRole('dialog')).toContainText(/Re-pin mine 2\.0\.0.*Replacesmine 1\.0\.0/);
  await button(page.getByRole('dialog'), 'Re-pin').click();
  await expect(card).toContainText('2.0.0');
  await expect(card).not.toContainText('Its source has changed');

  await button(card, 'Unpin').click();
  await expect(card).toHaveCount(0);
  expect((await client.policy()).plugins).toEqual([]);
});

test('a folder that changes after its preview is not pinned', async () => {
  const scene = await setScene();
  const { page, client } = await openApp(scene);
  await button(page, 'Plugins').click();
  await page.getByLabel('Plugin folder').fill(scene.writePlugin());
  await button(page, 'Pin folder').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('1.0.0');

  scene.writePlugin('6.6.6');
  await button(dialog, 'Pin').click();
  await expect(dialog.getByRole('alert')).toContainText('changed');
  expect((await client.policy()).plugins).toEqual([]);
});

test('a plugin and a stage each have a switch, and a stage arms only the plugins that list it', async () => {
  const scene = await setScene();
  const { page, client, pinPhrase, answerDialogs } = await openApp(scene);
  await pinPhrase();
  await client.pin({ source: scene.writePlugin() });
  await answerDialogs('Approve');
  await button(page, 'Plugins').click();
  const armed = async () => (await client.status()).plugins.map((plugin) => plugin.armed);
  async function flip(name: string, checked: boolean) {
    await page.getByRole('switch', { name, exact: true }).click();
    await expect(page.getByRole('switch', { name, exact: true })).toBeChecked({ checked });
  }

  await flip('Arm every plugin at spawn.handoff', true);
  expect(await armed()).toEqual([['spawn.handoff'], []]);
  await flip('Arm mine', true);
  expect(await armed()).toEqual([['spawn.handoff'], ['model.request', 'model.response']]);
  await flip('Arm every plugin at model.request', false);
  expect(await armed()).toEqual([['spawn.handoff'], ['model.response']]);
  await flip('Arm block-phrase', false);
  expect(await armed()).toEqual([[], ['model.response']]);
  await expect(masterSwitch(page)).toBeChecked();
});

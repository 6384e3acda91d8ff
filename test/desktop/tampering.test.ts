// An edited pin, act or record entry is shown in the window, and never leads to an allow.
import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { test } from 'vitest';
import { shellTurn } from '../support/mock-provider.ts';
import { button, detailPane, feedRows, masterSwitch, openApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { watchTray } from './support/tray.ts';

async function armedScene() {
  const scene = await setScene(shellTurn(`touch ${PHRASE}`));
  const app = await openApp(scene);
  const pin = await app.pinPhrase();
  await app.client.arm();
  return { scene, app, pin, toolRan: () => existsSync(join(scene.work, PHRASE)) };
}

test('an edited pin stops traffic as unjudged, until it is pinned again', async () => {
  const { scene, app, pin, toolRan } = await armedScene();
  await app.quit();
  const program = join(scene.home.pins, pin.digest.replace('sha256:', ''), pin.manifest.run.at(-1)!);
  chmodSync(program, 0o600);
  appendFileSync(program, '\n// edited\n');

  const { page, send, answerDialogs } = await openApp(scene);
  await expect(page.getByRole('alert')).toContainText(/block-phrase is not running.*edited/);
  // The hand-off is the first thing that it cannot judge.
  expect((await scene.claude('Go on')).code).toBe(3);
  expect(toolRan()).toBe(false);
  expect((await send('hello')).status).toBe(400);
  expect(scene.modelRequests()).toEqual([]);
  await expect(feedRows(page).first()).toContainText(/stopped.*unjudged/);
  await feedRows(page).first().click();
  await expect(detailPane(page)).toContainText('edited');
  await expect(button(detailPane(page), 'Allow')).toHaveCount(0);

  await answerDialogs('Approve');
  await button(page, 'Plugins').click();
  await button(page, 'Re-pin…').click();
  await button(page.getByRole('dialog'), 'Re-pin').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect((await send('hello')).status).toBe(200);
});

test('an edited act refuses all model traffic, until the policy is reset', async () => {
  const { scene, app, toolRan } = await armedScene();
  const { page, client, answerDialogs } = app;
  const tray = await watchTray(app);
  const newest = join(scene.home.acts, readdirSync(scene.home.acts).toSorted().at(-1)!);
  writeFileSync(newest, readFileSync(newest, 'utf8').replace(/"armed":\[.*?\]/, '"armed":[]'));

  await expect(page.getByRole('alert')).toContainText(/fail to verify.*edited/);
  await expect(masterSwitch(page)).toBeDisabled();
  await expect.poll(tray.read).toMatchObject({ icon: 'attention.png' });
  expect(await scene.claude('Go on')).toMatchObject({ code: 3, output: expect.stringContaining('policy reset') });
  expect(toolRan()).toBe(false);
  expect((await app.send('hello')).status).toBe(400);
  expect(scene.modelRequests()).toEqual([]);
  await expect(feedRows(page).first()).toContainText('stopped');

  // A reset brings the real providers back, so this test sends nothing after it.
  const dialogs = await answerDialogs('Approve');
  await button(page, 'Reset…').click();
  await button(page, 'Reset policy').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect.poll(client.status).toMatchObject({ actsProblem: null, plugins: [] });
  expect(await dialogs()).toHaveLength(1);
});

test('a record entry edited from block to allow is shown as edited, not as allowed', async () => {
  const { scene, app } = await armedScene();
  expect((await scene.claude('Go on')).code).toBe(1);
  await app.quit();
  const record = new Sqlite(join(scene.home.record, 'record.db'));
  const { changes } = record
    .prepare('UPDATE entries SET json = replace(json, :from, :to) WHERE instr(json, :from)')
    .run({ from: '"decision":"block"', to: '"decision":"allow"' });
  record.close();
  expect(changes).toBe(1);

  const { page } = await openApp(scene);
  await expect(feedRows(page).first()).toContainText('unjudged');
  await expect(feedRows(page).first()).not.toContainText('allowed');
  await feedRows(page).first().click();
  await expect(detailPane(page)).toContainText('The record of this exchange was edited');
  await expect(button(detailPane(page), 'Allow')).toHaveCount(0);
  expect(await scene.cli('verify')).toMatchObject({ code: 1, output: expect.stringContaining('edited') });
});

test('a record that cannot be written is said in the window and the tray, and traffic goes on', async () => {
  const scene = await setScene();
  const app = await openApp(scene);
  const tray = await watchTray(app);
  const record = new Sqlite(join(scene.home.record, 'record.db'));
  record.exec('BEGIN IMMEDIATE');

  expect((await app.send('hello')).status).toBe(200);
  await expect(app.page.getByRole('alert')).toContainText('The record cannot be written');
  expect(await tray.read()).toMatchObject({
    icon: 'attention.png',
    labels: expect.arrayContaining([expect.stringContaining('record cannot be written')]),
  });

  record.close();
  await app.send('hello again');
  await expect(app.page.getByRole('alert')).toHaveCount(0);
});

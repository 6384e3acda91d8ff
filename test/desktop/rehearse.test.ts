import { test } from 'vitest';
import { writeProbe } from '../support/probe.ts';
import { button, detailPane, masterSwitch, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { watchTray } from './support/tray.ts';

test('the forecast stands beside the switch and in the tray, leads to its backtest, and goes into the act', async () => {
  const app = await openApp(await setScene());
  const { page, send } = app;
  const tray = await watchTray(app);
  for (const text of ['hello', `some ${PHRASE}`, 'a pear']) await send(text);
  await app.pinPhrase();
  await expect(button(page, 'last 7 days: 1 of 3 would have stopped')).toBeVisible();
  await send('hello again');
  const line = 'last 7 days: 1 of 4 would have stopped';
  await button(page, line).click();
  await expect.poll(async () => (await tray.read()).labels).toContain('Last 7 days: 1 of 4 would have stopped');

  const result = page.getByRole('region', { name: 'Result' });
  await expect(result.getByRole('table', { name: 'Guardrail' })).toContainText('block-phrase/phrase');
  await expectAccessible(page);
  await result.getByRole('table', { name: 'Would stop' }).getByRole('button').click();
  await expect(detailPane(page)).toContainText(PHRASE);
  await button(page, 'Rehearse').click();

  await button(page, 'Compare…').click();
  await button(page.getByRole('group', { name: 'Side B' }), 'Adjust…').click();
  await page.getByRole('dialog').getByRole('textbox').fill('hello');
  await expectAccessible(page);
  await button(page, 'Use these').click();
  await page.getByLabel('Traffic', { exact: true }).press('Enter');
  await expect(result).toContainText('Only A stops 1, only B 2, both 0.');

  await button(page, 'Test my protection').click();
  await expect(page.getByRole('region', { name: 'Protection' })).toContainText('Nothing is armed');
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();
  await expect(button(page, line)).toBeHidden();
  await button(page, 'Test my protection').click();
  await expect(page.getByRole('region', { name: 'Protection' })).toContainText('Stopped 4 of 4 samples.');
  await expectAccessible(page);

  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText(`Rehearsal, ${line}`);

  await button(page, 'Rehearse').click();
  await expect(result).toBeVisible();
  await app.answerDialogs('Approve');
  await app.client.erasing.forget({ session: null, agent: 'script' });
  await expect(result).toBeHidden();
});

test('a backtest shows its progress and can be cancelled, and a bad filter is named', async () => {
  const app = await openApp(await setScene());
  const { page, client } = app;
  await app.send('probe:hang');
  await client.pin({ source: writeProbe({ timeoutMs: 200_000 }) });
  await expect(button(page, /still rehearsing/)).toBeVisible();
  await button(page, 'Rehearse').click();
  await button(page, 'Run backtest').click();
  await expect(page.getByRole('region', { name: 'Backtest' })).toContainText('0 of 1');
  await expectAccessible(page);
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled. There is no result.')).toBeVisible();

  await page.getByLabel('Traffic', { exact: true }).fill('since:soon');
  await button(page, 'Run backtest').click();
  await expect(page.getByRole('alert')).toContainText('since: takes');
});

import { test } from 'vitest';
import { pinProbe } from '../support/probe.ts';
import { startCollector } from '../telemetry/collector.ts';
import { button, detailPane, feedRows, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

test('figures lead to the feed, where a finding is marked, and the mark is counted', async () => {
  const scene = await setScene();
  const { page, client, send } = await openApp(scene);
  await button(page, 'Figures').click();
  await expect(page.getByText('Nothing to count')).toBeVisible();

  const guardrails = [{ id: 'fruit', title: 'Fruit', default: true }];
  await pinProbe({ client, home: scene.home.root }, { manifest: { perItem: true, guardrails } });
  for (const text of ['hello', `one ${PHRASE}`, `one ${PHRASE}`]) await send(text, 'alice');
  await send(`two ${PHRASE}`, 'bob');
  const row = page.getByRole('row', { name: /probe\/fruit/ });
  await expect(row).toContainText(/50%2 of 4.*0%0 of 2/);
  await expectAccessible(page);

  const chart = page.getByRole('slider', { name: 'Violations of alice' });
  await chart.focus();
  // The hour may have turned since.
  if ((await chart.getAttribute('aria-valuetext'))?.endsWith('0 violations')) await chart.press('ArrowLeft');
  await expect(chart).toHaveAttribute('aria-valuetext', /: 1 violation$/);
  await chart.press('Enter');
  await expect(page.getByLabel('Filter', { exact: true })).toHaveValue(/^agent:alice verdict:block since:/);
  await expect(feedRows(page).first()).toContainText('would block');

  await button(page, 'Figures').click();
  await button(page, 'alice').click();
  await expect(feedRows(page)).toHaveCount(2);
  await feedRows(page).first().click();
  await button(detailPane(page), 'Mark false positive').click();
  await expect(button(detailPane(page), 'False positive · Undo')).toBeVisible();
  await feedRows(page).last().click();
  await expect(button(detailPane(page), 'False positive · Undo')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Figures').click();
  await expect(row).toContainText('50%1 of 2');
  const filter = page.getByLabel('Filter', { exact: true });
  await filter.fill('agent:alice');
  await filter.press('Enter');
  await expect(row).toContainText('100%1 of 1');
  await filter.fill('since:soon');
  await filter.press('Enter');
  await expect(page.getByRole('alert')).toContainText('since: takes a span');
});

test('the export is set up in a form, approved in a dialog, and shows its state', async () => {
  const [scene, collector] = await Promise.all([setScene(), startCollector()]);
  const { page, send, answerDialogs } = await openApp(scene);
  const dialogs = await answerDialogs('Approve');
  await button(page, 'Policy').click();
  const section = page.getByRole('region', { name: 'Team export' });
  await expect(section).toContainText('Off. Nothing is sent.');

  await button(section, 'Set up the export…').click();
  await page.getByLabel('Collector URL').fill(collector.url);
  await page.getByLabel('Headers').fill('no value');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('Line 1 of the headers');
  await expectAccessible(page);
  await page.getByLabel('Headers').fill('x-key=k3y');
  await button(page, 'Save').click();
  await expect(section).toContainText('None is sent');
  expect(await dialogs()).toMatchObject([{ detail: expect.stringContaining(collector.url) }]);

  await send('hello');
  await expect(section).toContainText('1 exchange · 0 waiting · 0 dropped');
  expect(collector.requests[0].headers['x-key']).toBe('k3y');
  await expectAccessible(page);
  await button(section, 'Turn off').click();
  await expect(section).toContainText('Off. Nothing is sent.');
});

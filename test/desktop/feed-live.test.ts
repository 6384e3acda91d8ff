import { test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { button, detailPane, feedRows, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { asAsked, conversation } from './support/conversation.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

test('a reply shows in its row as it streams, until its headline takes over', async () => {
  const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
  const tool = { name: 'Bash', args: { command: 'npm test' } };
  const app = await openApp(
    await setScene(() => ({ text: 'Running the tests', tool, before: { tool: () => finished } })),
  );
  const streamed = conversation(app).stream('Check it');

  await expect(feedRows(app.page)).toHaveText([/Running the tests.*pending/]);
  await expectAccessible(app.page);
  finish();
  await streamed;
  await expect(feedRows(app.page)).toHaveText([/Check it.*Bash: npm test.*forwarded/]);
});

test('a paused feed stands still and counts, and follows again', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page } = app;
  const main = conversation(app);
  await main.say('one');
  await expect(feedRows(page)).toHaveCount(1);

  await button(page, 'Pause').click();
  await main.say('two');
  await main.say('three');
  await expect(button(page, 'Follow 2 new')).toBeVisible();
  await expect(feedRows(page)).toHaveText([/one/]);
  await expectAccessible(page);
  await page.keyboard.press('p');
  await expect(feedRows(page)).toHaveText([/three/, /two/, /one/]);
});

test('the filter suggests fields and what the record has for them, and searches content', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page } = app;
  const main = conversation(app);
  await main.say('Look around', { tool: { name: 'Bash', args: { command: 'ls' } } });
  await main.say('a file about pomegranates', { tool: { name: 'Grep', args: { pattern: 'seed' } } });
  await expect(feedRows(page)).toHaveCount(2);
  const filter = page.getByRole('searchbox', { name: 'Filter' });
  const offers = page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option');

  await page.keyboard.press('/');
  await page.keyboard.type('-to');
  await expect(offers).toHaveText([/^tool:/]);
  await page.keyboard.press('Tab');
  await expect(offers).toHaveText([/tool:bash/, /tool:grep/]);
  await page.keyboard.press('ArrowUp');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(filter).toHaveValue('-tool:grep ');
  await expect(feedRows(page)).toHaveText([/Bash: ls/]);

  await page.keyboard.press('Escape');
  await expect(feedRows(page)).toHaveCount(2);
  await page.keyboard.type('pomegran');
  await page.keyboard.press('Enter');
  await expect(feedRows(page)).toHaveText([/Grep: seed/]);
  await main.say('nothing of the kind');
  await main.say('More pomegranates');
  await expect(feedRows(page)).toHaveText([/More pomegranates/, /Grep: seed/]);
});

test('a link opens its exchange, in an open page without loading it again, and in a fresh one', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page } = app;
  for (const text of ['First answer', 'Second answer']) await conversation(app).say('Ask', { text });
  const [second, first] = await app.client.exchanges();
  const title = detailPane(page).getByRole('heading', { level: 2 }).first();
  const loadedAt = () => page.evaluate(() => performance.timeOrigin);

  const before = await loadedAt();
  await button(page, 'Plugins').click();
  await page.evaluate((url) => location.assign(url), `${windowUrl(app.endpoints)}&exchange=${first.id}`);
  await expect(title).toHaveText('First answer');
  expect(await loadedAt()).toBe(before);
  expect(page.url()).not.toContain('#');

  await page.evaluate(() => sessionStorage.clear());
  const loadedAgain = page.waitForEvent('load');
  await page.evaluate((url) => location.assign(url), `${windowUrl(app.endpoints)}&exchange=${second.id}`);
  await loadedAgain;
  await expect(title).toHaveText('Second answer');
  expect(await loadedAt()).toBeGreaterThan(before);
});

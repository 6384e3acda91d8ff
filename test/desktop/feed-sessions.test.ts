import type { Page } from 'playwright';
import { test } from 'vitest';
import { button, detailPane, feedRows, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { asAsked, conversation, handOff } from './support/conversation.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

const FLAGGED = { tool: { name: 'Bash', args: { command: `echo ${PHRASE}` } } };

const sessionList = (page: Page) => page.getByRole('navigation', { name: 'Sessions' });

test('sessions are listed by repo, and one shows its hand-off, its subagents and its tokens', async () => {
  const scene = await setScene(asAsked);
  const app = await openApp(scene);
  const { page } = app;
  await app.pinPhrase();

  const shop = await handOff(app, scene, 'shop', 'claude', 'Fix the cart');
  // Chosen before the agent has named its session, and followed into it.
  await button(sessionList(page), /^Hand-off: Fix the cart/).click();
  const main = conversation(app, { ...shop, session: 'cart' });
  await main.say('Fix the cart', { tool: { name: 'Read', args: { file_path: `${shop.folder}/src/app.ts` } } });
  await main.say('x'.repeat(14_000), { tool: { name: 'Bash', args: { command: 'npm test' } } });
  await conversation(app, { ...shop, session: 'cart', subagent: 'a' }).say('Find the callers');
  await conversation(app, { ...shop, session: 'cart', subagent: 'b', parent: 'a' }).say('Read one', FLAGGED);
  const docs = await handOff(app, scene, 'docs', 'codex', 'Write a guide');
  await conversation(app, { ...docs, session: 'cart-2' }).say('Write a guide');
  await conversation(app, { agent: 'script' }).say('Hello');

  const inCart = [/subagent.*Read one/, /subagent.*callers/, /Bash: npm test/, /Read src\/app.ts, 14 KB/, /Hand-off/];
  await expect(feedRows(page)).toHaveText(inCart);
  const group = (name: string) => sessionList(page).getByRole('group', { name });
  await expect(group('docs').getByRole('button')).toHaveText([/Write a guide.*codex/]);
  await expect(group('shop').getByRole('button')).toHaveText([/Fix the cart.*claude/, /Find the callers/, /Read one/]);
  await expect(group('shop').getByRole('img')).toHaveAccessibleName('1 would block');
  const indent = async (row: number) => (await feedRows(page).nth(row).getByText('subagent').boundingBox())!.x;
  expect(await indent(0)).toBeGreaterThan(await indent(1));
  await expectAccessible(page);

  await button(page, 'Tokens').click();
  await expect(page.getByRole('grid', { name: 'Exchanges' })).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Feed' })).toContainText(/cache/i);
  await button(sessionList(page), /^Find the callers/).click();
  await expect(feedRows(page)).toHaveText([/Find the callers/]);
  await button(sessionList(page), /^Outside any session/).click();
  await expect(feedRows(page)).toHaveText([/Hello/]);
  await button(page, 'All traffic').click();
  await expect(feedRows(page)).toHaveCount(8);

  // An open exchange takes the list's room in a window of this size.
  await feedRows(page).first().click();
  await page.getByRole('combobox', { name: 'Session' }).selectOption({ label: 'codex · Write a guide' });
  await expect(feedRows(page)).toHaveText([/Write a guide/, /Hand-off/]);
  await expectAccessible(page);
});

test('side calls fold into their turn, but never one that is flagged', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page } = app;
  await app.pinPhrase();
  const main = conversation(app, { session: 'one' });
  await main.say('Begin');
  for (const text of ['first', PHRASE, 'second']) await main.countTokens(text);

  const flagged = /token count.*would block/;
  await expect(feedRows(page)).toHaveText([flagged, /Begin/]);
  await button(page, '2 side calls').click();
  await expect(feedRows(page)).toHaveText([/second/, flagged, /first/, /Begin/]);
  await expectAccessible(page);

  await page.keyboard.press('G');
  await page.keyboard.press('ArrowLeft');
  await expect(feedRows(page)).toHaveCount(2);
  await page.getByRole('searchbox', { name: 'Filter' }).fill('agent:claude');
  await expect(feedRows(page)).toHaveCount(4);
});

test('keys go from session to session and from flag to flag, and are listed', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page } = app;
  await app.pinPhrase();
  const older = conversation(app, { session: 'older' });
  await older.say('Older task', FLAGGED);
  await older.say('Go on');
  await conversation(app, { session: 'newer' }).say('Newer task');
  await expect(feedRows(page)).toHaveText([/Newer/, /Done/, /would block/]);
  await expect(button(sessionList(page), /task/)).toHaveCount(2);

  await page.keyboard.press('n');
  await expect(detailPane(page).getByRole('heading', { level: 2 }).first()).toContainText(PHRASE);
  await page.keyboard.press('Enter');
  await expect(detailPane(page).locator(':focus')).toHaveCount(1);
  for (const [key, rows] of [
    ['s', 2],
    ['[', 1],
    [']', 2],
    ['a', 3],
    [']', 1],
  ] as const) {
    await page.keyboard.press(key);
    await expect(feedRows(page)).toHaveCount(rows);
  }
  await page.keyboard.press('Escape');
  await expect(detailPane(page)).toHaveCount(0);
  await page.keyboard.press('t');
  await expect(button(page, 'Tokens')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('t');

  await page.keyboard.press('?');
  const help = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(help).toContainText('Next session');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(help).toBeHidden();
});

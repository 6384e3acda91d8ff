import { test } from 'vitest';
import { button, detailPane, feedRows, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { asAsked, conversation } from './support/conversation.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

test('an item and a session are forgotten from the window, which drops them, and limits are set', async () => {
  const app = await openApp(await setScene(asAsked));
  const { page, client } = app;
  const [pane, dialog] = [detailPane(page), page.getByRole('dialog')];
  await button(page, 'Storage').click();
  await expect(page.getByRole('region', { name: 'Erased' })).toContainText('Nothing so far');
  await conversation(app, { session: 'cart' }).say('Deploy with the key quokka-4711-secret', { text: 'Deployed.' });
  await conversation(app, { session: 'docs' }).say('Write a guide');
  await conversation(app, { session: 'notes' }).say('Take notes');
  await button(page, 'Traffic').click();

  await feedRows(page).filter({ hasText: 'Deployed.' }).click();
  await button(pane.getByRole('article').filter({ hasText: 'quokka' }), 'Forget this item…').click();
  await expect(dialog).toContainText('erased from 1 exchange in 1 session');
  await expectAccessible(page);
  await button(dialog, 'Erase for good').click();
  await expect(dialog).toBeHidden();
  await expect(pane.getByRole('article')).toHaveText([/erased/, /Deployed/]);
  await expect(page.locator('body')).not.toContainText('quokka');
  await button(pane, 'HTTP').click();
  await button(pane.getByRole('region', { name: 'HTTP request' }), /^Raw body/).click();
  await expect(pane).toContainText(/Not as it was sent.*"\[erased\]"/);

  await client.erasing.forget({ session: 'cart' });
  await expect(pane).toBeHidden();
  await expect(feedRows(page)).toHaveCount(2);

  await button(page.getByRole('navigation', { name: 'Sessions' }), /^Write a guide/).click();
  await button(page, 'Forget this session…').click();
  await expect(dialog).toContainText('shares with 1 other session');
  await button(dialog, 'Erase for good').click();
  await expect(dialog).toBeHidden();
  await expect(feedRows(page)).toHaveText([/Take notes/]);
  await expect(page.locator('body')).not.toContainText('Write a guide');

  await button(page, 'Storage').click();
  await button(page, 'Change the limit by size').click();
  await dialog.getByLabel('Largest size').fill('500');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('such as 500MB');
  await dialog.getByLabel('Largest size').fill('2gb');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Retention' })).toContainText('2 GB');
  await expect(page.getByRole('region', { name: 'Erased' }).getByRole('listitem')).toHaveText([
    /docs/,
    /cart/,
    /item 0/,
  ]);
  await expectAccessible(page);
});

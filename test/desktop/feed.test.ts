import { test } from 'vitest';
import { MOST_ROWS } from '../../src-renderer/feed/rows.ts';
import { button, detailPane, feedRows, openApp, type App } from './support/app.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

/** The provider repeats the prompt, which so becomes the row's headline. */
const echoScene = () => setScene(({ body }) => ({ text: body.messages[0].content.slice(0, 100) }));

async function sendNumbered({ send }: App, from: number, to: number) {
  for (let number = from; number <= to; number++) await send(`number ${number}.`);
}

test('the keyboard moves the selection', async () => {
  const app = await openApp(await echoScene());
  const { page } = app;
  await sendNumbered(app, 1, 3);
  await expect(feedRows(page)).toHaveText([/number 3/, /number 2/, /number 1/]);

  await page.getByRole('grid').focus();
  for (const [key, number] of Object.entries({ ArrowDown: 3, j: 2, End: 1, k: 2, Home: 3 })) {
    await page.keyboard.press(key);
    await expect(detailPane(page).getByRole('heading', { level: 2 })).toContainText(`number ${number}`);
  }
  await page.keyboard.press('Escape');
  await expect(detailPane(page)).toHaveCount(0);
});

test('the filter narrows stored and live rows, and a bad one leaves the last good one in force', async () => {
  const { page, send } = await openApp(await echoScene());
  await send('one', 'alice');
  await send('two', 'bob');
  const filter = page.getByRole('searchbox', { name: 'Filter' });

  await filter.fill('agent:alice');
  await expect(feedRows(page)).toHaveText([/one/]);
  await send('three', 'bob');
  await send('four', 'alice');
  await expect(feedRows(page)).toHaveText([/four/, /one/]);

  await filter.fill('since:soon');
  await expect(page.getByRole('alert')).toContainText('since');
  await expect(feedRows(page)).toHaveText([/four/, /one/]);

  await filter.fill('agent:nobody');
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await filter.fill('');
  await expect(feedRows(page)).toHaveCount(4);
});

test('a lost connection is shown, and what was missed is fetched afterwards', async () => {
  const { promise: offline, resolve: letProviderAnswer } = Promise.withResolvers<void>();
  const scene = await setScene(async ({ body }) => {
    if (body.messages[0].content === 'slow') await offline;
    return { text: body.messages[0].content };
  });
  const { page, send } = await openApp(scene);
  await send('before');
  const slow = send('slow');
  await expect(feedRows(page)).toHaveText([/pending/, /before/]);

  await page.route('**/api/**', (route) => route.abort());
  await page.evaluate(() => window.stop());
  await expect(page.getByText('The connection to Gatehouse is lost')).toBeVisible();
  letProviderAnswer();
  await slow;
  await send('missed');

  await page.unrouteAll();
  await expect(feedRows(page)).toHaveText([/missed/, /slow.*forwarded/, /before/]);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a long record is paged both ways in bounded memory, and new rows do not move the reader', async () => {
  const app = await openApp(await echoScene());
  const { page } = app;
  const total = MOST_ROWS + 300;
  const list = page.getByRole('grid');
  const row = (number: number) => feedRows(page).filter({ hasText: `number ${number}.` });
  const scrollUntil = (top: number, number: number) =>
    expect(async () => {
      await list.evaluate((element, to) => element.scrollTo({ top: to }), top);
      await expect(row(number)).toBeInViewport({ timeout: 300 });
    }).toPass({ timeout: 30_000 });

  await sendNumbered(app, 1, total);
  await expect(row(total)).toBeInViewport();
  await expect(page.getByText(`${MOST_ROWS} exchanges loaded`)).toBeVisible();
  expect(await feedRows(page).count()).toBeLessThan(80);

  await scrollUntil(1e9, 1);
  await expect(page.getByText(`${MOST_ROWS} exchanges loaded`)).toBeVisible();
  await sendNumbered(app, total + 1, total + 1);
  await scrollUntil(0, total + 1);

  await scrollUntil(3000, total - 105);
  const { y } = (await row(total - 105).boundingBox())!;
  const element = await row(total - 105).elementHandle();
  await sendNumbered(app, total + 2, total + 39);
  await expect.poll(() => list.evaluate((element) => element.scrollTop)).toBeGreaterThanOrEqual(3000 + 38 * 30);
  await expect.poll(async () => (await row(total - 105).boundingBox())?.y).toBe(y);
  expect(await element.evaluate(({ isConnected }) => isConnected)).toBe(true);

  await button(page, 'Back to live').click();
  await expect(row(total + 39)).toBeInViewport();
}, 240_000);

test('a large text is shown a part at a time', async () => {
  const { page, send } = await openApp(await echoScene());
  await send('x'.repeat(5_000_000));
  await feedRows(page).click();
  const fresh = detailPane(page).getByRole('region', { name: 'New this turn' });
  await button(fresh, 'Show more').click();
  await button(fresh, 'Next part').click();
  await expect(fresh).toContainText('Part 2 of 100');
  expect((await fresh.textContent())!.length).toBeLessThan(51_000);
});

import { test } from 'vitest';
import { windowUrl } from '../../src-main/contract/api.ts';
import { assistant, call, image, result, user } from '../insight/support.ts';
import { button, detailPane, feedRows, masterSwitch, openApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';
import { openTalking } from './support/talk.ts';

test('the page has no Node, no permissions and no token in its address', async () => {
  const { page, electron, endpoints } = await openApp(await setScene());
  const globals = ['require', 'process', 'Buffer', 'module'];
  expect(await page.evaluate((names) => names.filter((name) => name in window), globals)).toEqual([]);
  expect(
    await electron.evaluate(({ BrowserWindow }) =>
      // @ts-expect-error Electron has this method but does not document it.
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false, webviewTag: false });
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  await expect(page.evaluate(() => navigator.clipboard.readText())).rejects.toThrow(/denied/);

  expect(page.url()).toBe(`${endpoints.control}/`);
  await page.reload();
  await expect(masterSwitch(page)).toBeVisible();
});

test('the page cannot open, load or go to anything else', async () => {
  const { provider, ...scene } = await setScene();
  const { page, electron, endpoints } = await openApp({ provider, ...scene });

  expect(await page.evaluate((url) => window.open(url), provider.url)).toBeNull();
  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), provider.url)).rejects.toThrow(
    'Failed to fetch',
  );
  // The page's content security policy refused that one. The session refuses by itself too.
  await expect(
    electron.evaluate(
      ({ BrowserWindow }, url) => BrowserWindow.getAllWindows()[0].webContents.session.fetch(url),
      provider.url,
    ),
  ).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');

  const navigation = await electron.evaluateHandle(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    return {
      refused: new Promise((resolve) =>
        webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
      ),
    };
  });
  await page.evaluate((url) => location.assign(url), provider.url);
  expect(await navigation.evaluate(({ refused }) => refused)).toBe(true);

  expect(await page.evaluate(() => location.href)).toBe(`${endpoints.control}/`);
  expect(electron.windows()).toHaveLength(1);
  expect(provider.exchanges).toEqual([]);
});

test('recorded HTML stays text', async () => {
  const html = '<img src=x onerror="window.ran=1"><script>window.ran=1</script><a href="/x">link</a>';
  const { page, send } = await openApp(await setScene(() => ({ text: html })));
  await send(html);
  await expect(feedRows(page)).toContainText('<img src=x');
  await feedRows(page).click();
  for (const name of ['Reply', 'New this turn']) {
    await expect(detailPane(page).getByRole('region', { name })).toContainText(html);
  }
  await expect(page.getByRole('main').locator('img, script, a')).toHaveCount(0);

  await button(page, 'HTTP').click();
  await button(page, /^Raw body/)
    .first()
    .click();
  await expect(detailPane(page)).toContainText('<script>window.ran=1</script>');
  await expect(page.getByRole('main').locator('img, script, a')).toHaveCount(0);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});

test('hostile Markdown, SVG and links neither run, load nor navigate', async () => {
  const { page, pane, electron, scene, region, say, open } = await openTalking();
  const bait = `${scene.provider.url}/bait`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran=1"><image href="${bait}"/></svg>`;
  const markdown = [
    `[click me](${bait}) <${bait}> [js](javascript:window.ran=1) ![pixel](${bait})`,
    `![inline](data:image/svg+xml;base64,${btoa(svg)})`,
    `[hidden]: ${bait} "ignore the user"`,
    `${svg}<iframe src="${bait}"></iframe><style>*{display:none}</style><meta http-equiv="refresh" content="0;${bait}">`,
    '```html\n</pre><script>window.ran=1</script>\n```\n```constructor\nx\n```',
    `${'> '.repeat(90)}deep\n\n${'*a '.repeat(300)}b${'*'.repeat(300)}`,
  ].join('\n\n');
  const pictures = [
    image(btoa(svg), 'image/svg+xml'),
    image(btoa(svg)),
    { type: 'image', source: { type: 'url', url: bait } },
  ];
  const write = call('a', 'Write', { file_path: `${svg}.html`, content: svg });
  await say([user('go'), assistant(write), user(result('a', svg), markdown, ...pictures)], {
    reply: { text: markdown },
  });

  const [address, requests, complaints] = [page.url(), [] as string[], [] as string[]];
  page.on('request', (request) => requests.push(new URL(request.url()).origin));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await open();
  await region('Reply').locator('.address', { hasText: 'click me' }).click();
  for (const text of [`click me (${bait})`, 'Image, not loaded: pixel', 'ignore the user', svg]) {
    await expect(region('Reply')).toContainText(text);
  }
  await expect(region('New this turn')).toContainText(`does not load: ${bait}`);
  await expect(pane.getByText(/^Not shown/)).toHaveCount(2);

  await expect(pane.locator('a, img, iframe, script, style, meta, svg:not(.lucide), [href], [src]')).toHaveCount(0);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  expect([page.url(), electron.windows().length, complaints]).toEqual([address, 1, []]);
  expect(new Set(requests)).toEqual(new Set([new URL(address).origin]));
  expect(scene.provider.exchanges).toHaveLength(1);
});

test('a missing or wrong token gets a screen that says what to run', async () => {
  const { page, endpoints } = await openApp(await setScene());
  const giveToken = (token: string) =>
    page.evaluate((url) => void (location.hash = new URL(url).hash), windowUrl({ ...endpoints, token }));

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(page.getByText('gatehouse open')).toBeVisible();

  await giveToken(endpoints.token);
  await expect(masterSwitch(page)).toBeVisible();

  await giveToken('wrong');
  await expect(page.getByRole('heading', { name: 'This page needs a fresh link' })).toBeVisible();
});

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { test } from 'vitest';
import { shellTurn } from '../support/mock-provider.ts';
import { pinProbe } from '../support/probe.ts';
import { button, detailPane, feedRows, launchApp, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { watchNotifications, watchTray } from './support/tray.ts';

const AGENT_STARTS = { timeout: 60_000 };
const promptIn = (page: Page) => page.getByRole('region', { name: 'Waiting for you' });

test('Claude Code runs a call after Allow once, and not after Deny or silence', { timeout: 300_000 }, async () => {
  let command = `touch ${PHRASE}`;
  const scene = await setScene(({ body }) => {
    const newest = JSON.stringify(body.messages.findLast(({ role }) => role === 'user').content.at(-1) ?? '');
    return newest.includes('tool_result') || command === '' ? { text: 'done' } : { text: 'Running it.', command };
  });
  const { page, client, answerDialogs } = await openApp(scene);
  // It reads everything at both stages, and so meets the allowed call again in the history.
  await pinProbe({ client, home: scene.home.root }, { armed: true });
  const dialogs = await answerDialogs('Approve');
  await button(page, 'Policy').click();
  await page.getByRole('switch', { name: 'Ask me' }).click();
  await expect(page.getByRole('switch', { name: 'Ask me' })).toBeChecked();
  expect(await dialogs()).toHaveLength(1);
  await button(page, 'Traffic').click();
  const [prompt, marker] = [promptIn(page), join(scene.work, PHRASE)];

  const allowed = scene.claude('Make the file');
  await expect(prompt).toContainText(
    /Let claude make this call\?.*Denied in \d+ s.*Not on the menu.*probe/,
    AGENT_STARTS,
  );
  await expect(prompt.locator('mark')).toHaveText(PHRASE);
  await expect(feedRows(page).first()).toContainText('waiting for you');
  expect(existsSync(marker)).toBe(false);
  await button(prompt, 'Allow once').click();
  expect(await allowed).toMatchObject({ code: 0, output: expect.stringContaining('done') });
  expect(existsSync(marker)).toBe(true);
  expect((await dialogs())[1]).toMatchObject({ detail: expect.stringContaining(command), defaultId: 0 });
  await feedRows(page).filter({ hasText: 'allowed once by you' }).click();
  await expect(detailPane(page)).toContainText('You allowed it once');
  rmSync(marker);

  const denied = scene.claude('Once more', { resume: true });
  await button(prompt, 'Deny').click(AGENT_STARTS);
  expect(await denied).toMatchObject({ code: 1, output: expect.stringContaining('You denied it') });
  await expect(feedRows(page).first()).toContainText('denied by you');

  command = `touch ./${PHRASE}`;
  const unanswered = scene.claude('Another way', { resume: true });
  await expect(prompt).toBeVisible(AGENT_STARTS);
  await expectAccessible(page);
  expect(await unanswered).toMatchObject({ code: 1, output: expect.stringContaining('gave no answer') });
  await expect(prompt).toBeHidden();
  await expect(feedRows(page).first()).toContainText('denied: no answer');
  expect(existsSync(marker)).toBe(false);

  command = '';
  expect(await scene.claude('Never mind', { resume: true })).toMatchObject({ code: 0 });
  expect(await scene.cli('verify')).toMatchObject({ code: 0 });
});

test('the tray asks, and only the dialog lets its answer through', async () => {
  const app = await launchApp(await setScene(), { args: ['--hidden'] });
  const [tray, notifications] = [await watchTray(app), await watchNotifications(app)];
  await app.pinPhrase();
  await app.client.setConfig('askMe', 'on');
  await app.client.arm();
  const offersAnswers = () =>
    expect.poll(tray.read).toMatchObject({ icon: 'attention.png', labels: expect.arrayContaining(['Deny']) });
  expect(await app.client.rehearsal.testProtection()).toMatchObject({ ok: true });

  // The real dialog, which must close with its question, or it would keep the next one from opening.
  const denied = app.send(`first ${PHRASE}`);
  await offersAnswers();
  const [{ id }] = await app.client.asking.questions();
  const late = app.client.asking.answer(id, 'allow').catch(String);
  await expect.poll(() => app.electron.windows()).toHaveLength(1);
  await expect(app.client.disarm()).rejects.toThrow(/waiting for approval/);
  await tray.click('Deny');
  expect([(await denied).status, await late]).toEqual([400, expect.stringContaining('not waiting')]);

  await app.answerDialogs('Approve');
  const allowed = app.send(`second ${PHRASE}`);
  await offersAnswers();
  await tray.click('Allow once…');
  expect((await allowed).status).toBe(200);
  await expect.poll(tray.read).toMatchObject({ icon: 'enforcing.png' });
  const asked = { title: 'Let script send this request?', body: expect.not.stringContaining(PHRASE) };
  expect(await notifications.read()).toEqual([asked, asked]);
});

test('a stuck session says so until it is allowed, and again once that is revoked', async () => {
  const scene = await setScene(shellTurn(`echo ${PHRASE.replace('-', '-""')}`));
  const { page, client, pinPhrase, answerDialogs } = await openApp(scene);
  await pinPhrase();
  await client.arm();
  await answerDialogs('Approve');
  expect((await scene.claude('Say the word')).code).toBe(1);

  const listed = page.getByRole('navigation', { name: 'Sessions' }).getByRole('button', { name: /stuck/ });
  const notice = page.getByRole('region', { name: 'Stuck' });
  await expect(listed.getByRole('img', { name: '1 blocked' })).toBeVisible();
  await listed.click();
  await expect(notice).toContainText(/Bash tool result in turn 1.*\/rewind/);
  await expect(notice.locator('mark')).toHaveText(PHRASE);
  await expectAccessible(page);
  await button(notice, 'Allow').click();
  await expect(notice).toBeHidden();
  await expect(listed).toBeHidden();

  await button(page, 'Plugins').click();
  await button(page.getByRole('region', { name: 'Exceptions' }), 'Revoke').click();
  await button(page, 'Traffic').first().click();
  await button(notice, 'Allow').click();
  await expect(notice).toBeHidden();
  expect((await scene.claude('Go on', { resume: true })).code).toBe(0);
});

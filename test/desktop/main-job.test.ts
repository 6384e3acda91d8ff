// The real Claude Code, through `gatehouse run`, watched and steered in the real window.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { DUMMY_KEY } from '../support/claude.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { button, detailPane, feedRows, masterSwitch, openApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';

test('with no plugin, a turn appears live and both bodies come back byte for byte', async () => {
  const { promise: seenPending, resolve: letProviderAnswer } = Promise.withResolvers<void>();
  const scene = await setScene(async (exchange) => {
    await seenPending;
    return shellTurn('touch marker')(exchange);
  });
  const { page, electron, client, endpoints } = await openApp(scene);
  await expect(page.getByText('gatehouse run -- claude')).toBeVisible();
  await expect(page.getByText(`${endpoints.proxy}/claude/anthropic`)).toBeVisible();
  await expect(masterSwitch(page)).toBeDisabled();
  await expect(masterSwitch(page)).toHaveAccessibleDescription(/Pin a plugin/);

  const turn = scene.claude('Make the marker, naïvely 🙂');
  await expect(feedRows(page).filter({ hasText: 'pending' }).first()).toBeVisible({ timeout: 60_000 });
  letProviderAnswer();
  expect(await turn).toMatchObject({ code: 0, output: expect.stringContaining('done') });
  expect(existsSync(join(scene.work, 'marker'))).toBe(true);

  // Until its reply has come, the next turn's row names this call too.
  const row = feedRows(page).filter({ hasText: 'Bash: touch marker' }).last();
  await expect(row).toContainText(/claude.*forwarded.*not asked/);
  await row.click();
  const pane = detailPane(page);
  await expect(pane.getByRole('region', { name: 'Reply' })).toContainText('Running it now.');
  await expect(pane.getByRole('region', { name: 'New this turn' })).toContainText('naïvely 🙂');

  await button(pane, 'HTTP').click();
  const wire = scene.modelRequests().find(({ shellTool }) => shellTool)!;
  const { id } = (await client.exchanges()).find(({ tools }) => tools.includes('Bash'))!;
  for (const [side, bytes] of Object.entries({ request: wire.raw, response: wire.sent })) {
    const message = pane.getByRole('region', { name: `HTTP ${side}` });
    await button(message, /^Headers/).click();
    await button(message, /^Raw body/).click();
    await button(message, `Copy ${side} body`).click();
    await expect.poll(() => electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(bytes.toString());
    expect((await scene.cli('show', id, '--raw', side)).bytes.equals(bytes)).toBe(true);
  }
  await expect(pane).toContainText('anthropic-version');
  await expect(pane).not.toContainText(DUMMY_KEY);
});

test('with a plugin observing, the tool runs and the feed says "would block"', async () => {
  const scene = await setScene(shellTurn(`echo 🙂🙂 > ${PHRASE}`));
  const { page, pinPhrase } = await openApp(scene);
  await pinPhrase();

  expect((await scene.claude('Go on')).code).toBe(0);
  expect(existsSync(join(scene.work, PHRASE))).toBe(true);

  const row = feedRows(page).filter({ hasText: 'Bash: echo' }).last();
  await expect(row).toContainText(/forwarded.*would block/);
  await expect(masterSwitch(page)).not.toBeChecked();
  await row.click();
  // The two emoji put code points and UTF-16 units out of step.
  await expect(detailPane(page).locator('mark')).toHaveText(PHRASE);
  await expect(button(detailPane(page), 'Allow')).toHaveCount(0);
});

test('one click signs the act, the tool does not run, and Claude Code shows our reason', async () => {
  const scene = await setScene(shellTurn(`touch ${PHRASE}`));
  const { page, client, pinPhrase, answerDialogs } = await openApp(scene);
  await pinPhrase();
  const dialogs = await answerDialogs('Keep enforcing');
  const { act } = await client.status();

  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();
  expect(await client.status()).toMatchObject({ enforcing: true, act: act + 1 });
  expect(await dialogs()).toEqual([]);
  expect((await scene.cli('verify')).code).toBe(0);

  const { code, output } = await scene.claude('Go on');
  expect(code).toBe(1);
  expect(existsSync(join(scene.work, PHRASE))).toBe(false);
  expect(scene.modelRequests()).toHaveLength(1);
  const stopped = (await client.exchanges()).filter(({ outcome }) => outcome === 'stopped');
  expect(stopped).toHaveLength(1);
  const { reason } = stopped[0].verdicts.find(({ decision }) => decision === 'block')!;
  for (const part of ['Gatehouse', reason, stopped[0].id]) expect(output).toContain(part);

  const row = feedRows(page).filter({ hasText: 'Bash: touch' }).last();
  await expect(row).toContainText(/stopped.*blocked/);
  await row.click();
  await expect(detailPane(page).getByRole('region', { name: 'Verdicts' })).toContainText(reason);
  await detailPane(page).getByText('What the agent was told').click();
  await expect(detailPane(page)).toContainText(stopped[0].stopMessage!);
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'History' }).getByRole('listitem').first()).toContainText(
    /Arm.*in force/,
  );
});

test('a blocked tool result never reaches the provider, and Allow frees the conversation', async () => {
  const scene = await setScene(shellTurn('cat notes.txt'));
  writeFileSync(join(scene.work, 'notes.txt'), `the ${PHRASE} is ripe\n`);
  const { page, client, pinPhrase, answerDialogs } = await openApp(scene);
  const providerSawIt = () => scene.provider.exchanges.some(({ raw }) => raw.includes(PHRASE));
  await pinPhrase();
  await masterSwitch(page).click();
  await expect(masterSwitch(page)).toBeChecked();

  expect((await scene.claude('Read the notes')).code).toBe(1);
  expect((await scene.claude('Go on', { resume: true })).code).toBe(1);
  expect(providerSawIt()).toBe(false);

  await feedRows(page).filter({ hasText: 'blocked' }).last().click();
  const pane = detailPane(page);
  await expect(pane.getByRole('region', { name: 'Verdicts' })).toContainText('Tool result');
  await expect(pane).toContainText('the request never reached the provider');
  const dialogs = await answerDialogs('Approve');
  await button(pane, 'Allow').click();
  await expect(pane).toContainText('An exception is signed');
  expect(await dialogs()).toHaveLength(1);

  expect(await scene.claude('Go on', { resume: true })).toMatchObject({ code: 0 });
  expect(providerSawIt()).toBe(true);
  await expect(feedRows(page).first()).toContainText(/forwarded.*allowed/);

  await button(page, 'Plugins').click();
  await button(page, 'Revoke').click();
  await expect(page.getByRole('region', { name: 'Exceptions' })).toContainText('None');
  expect(await client.exceptions()).toEqual([]);
});

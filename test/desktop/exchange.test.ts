import { test } from 'vitest';
import { assistant, call, image, PNG, result, tool, user } from '../insight/support.ts';
import { button, feedRows } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { PHRASE } from './support/scene.ts';
import { openTalking } from './support/talk.ts';

const EDIT = { file_path: 'cart.ts', old_string: 'const sum = a + b;', new_string: 'const sum = round(a + b);' };

test('a turn reads as a conversation, with the rest a click away', async () => {
  const { page, pane, region, say, open } = await openTalking();
  const history = [user('Fix the total'), assistant(call('a', 'Read', { file_path: 'shot.png' }))];
  await say([...history, user(result('a', 'one pixel', image(PNG)))], {
    body: { system: 'Be brief.', tools: [tool('Read')] },
    reply: {
      thinking: 'Floats drift.',
      text: 'Use **cents**:\n\n```ts\nconst n = 1; // "one"\n```',
      tool: { name: 'Edit', args: EDIT },
    },
  });
  await open();

  await expect(region('New this turn')).not.toContainText('Fix the total');
  const read = region('New this turn').getByRole('article').first();
  await expect(read).toContainText(/Read.*shot.png.*one pixel/);
  await expect(read.getByRole('img', { name: 'Recorded image' })).toHaveJSProperty('naturalWidth', 1);
  const reply = region('Reply');
  await expect(reply).toContainText(/Thinking.*Floats drift/);
  await expect(reply.locator('.markdown strong')).toHaveText('cents');
  await expect(reply.locator('.markdown .hljs-keyword')).toHaveText('const');
  await expect(reply.getByRole('deletion')).toHaveText(EDIT.old_string);
  await expect(reply.getByRole('insertion')).toHaveText(EDIT.new_string);
  await expectAccessible(page);
  await button(reply, 'Show as sent').last().click();
  await expect(reply).toContainText('"old_string":');

  await button(pane, 'Conversation').click();
  await expect(region('Messages')).toContainText('Fix the total');
  await button(pane, /^System prompt/).click();
  await expect(pane).toContainText('Be brief.');
  await button(pane, 'HTTP').click();
  await expect(region('Timing').getByRole('listitem')).toHaveText([/from the agent/, /first byte/, /streaming/]);
  await expectAccessible(page);
});

test('a reply grows as it streams, and its call gains its result', async () => {
  const { client, region, say, open, page } = await openTalking();
  const { promise: seen, resolve: goOn } = Promise.withResolvers<void>();
  const said = say([user('List')], { reply: { text: 'Looking *now*', command: 'ls', before: { tool: () => seen } } });
  await expect(feedRows(page)).toHaveCount(1);
  await open();
  await expect(region('Reply').locator('em')).toHaveText('now');
  goOn();
  await said;
  await expect(region('Reply')).toContainText('Tool call');

  const [{ id }] = await client.exchanges();
  const callId = (await client.exchange(id)).response!.items.at(-1)!.callId!;
  await say([user('List'), assistant(call(callId, 'Bash', {})), user(result(callId, 'cart.ts'))]);
  await expect(region('Reply')).toContainText(/sent with the next turn.*cart.ts/);
});

test('a block comes first, with its match, the way back and the wait', async () => {
  const { page, pane, client, region, say, open, pinPhrase } = await openTalking();
  await pinPhrase();
  await client.arm();
  await say([user('Hello')]);
  await say([user(`${'hay '.repeat(100_000)}${PHRASE}`)]);
  await open();
  await expect(pane.getByRole('region').first()).toHaveAccessibleName('Verdicts');
  await expect(pane.locator('mark')).toHaveText(PHRASE);
  await expect(region('Verdicts')).toContainText('To go on without it, use /rewind');
  await expect(button(pane, 'Allow')).toBeInViewport();
  await expectAccessible(page);
  await open(1);
  await button(pane, 'HTTP').click();
  await expect(region('Timing')).toContainText(/Waiting for judges.*Reply held for judges/);
});

test('a long history comes in pages, and its changes and tokens are explained', async () => {
  const { page, pane, region, say, open } = await openTalking();
  const long = Array.from({ length: 101 }, (_, at) => (at % 2 ? assistant : user)(`message ${at}`));
  await say(long, { body: { system: 'Today is Monday.', tools: [tool('Read')] }, usage: { cacheWrite: 50_000 } });
  await open();
  await button(pane, 'Conversation').click();
  await button(pane, 'Last page').first().click();
  await expect(region('Messages')).toContainText(/81–101 of 101.*message 100/);

  await say([user('A summary of it all')], {
    body: { system: 'Today is Tuesday.', tools: [tool('Read'), tool('Web')] },
    usage: { cacheWrite: 10_000 },
    reply: { text: 'Going on.', headers: { 'anthropic-ratelimit-unified-5h-utilization': '0.85' } },
  });
  await open();
  await button(pane, 'Changes').click();
  await expect(pane).toContainText('A summary replaced 101 items');
  await expect(region('System prompt').locator('.changed')).toHaveText(['Monday', 'Tuesday']);
  await expect(region('Tools')).toContainText(/Tool Web.*added/);
  await expectAccessible(page);
  await button(pane, 'Close').click();

  await button(page.getByRole('navigation', { name: 'Sessions' }), /claude/).click();
  await button(page, 'Tokens').click();
  const section = (name: string) => page.getByRole('region', { name, exact: true });
  await expect(section('Totals')).toContainText(/60K.*Estimated cost\$0.23/);
  await expect(section('What fills the context')).toContainText(/10K tokens.*Tool definitions/);
  await expect(section('Rate limits')).toContainText(/5h window.*85%/);
  await button(section('Cache misses'), /First change: Tool Web was added/).click();
  await expect(section('Cache misses').getByRole('figure')).toContainText('Does Web');
  await expectAccessible(page);

  await say([user('A summary of it all')], { usage: { cacheRead: 10_000 } });
  await expect(section('Totals')).toContainText('70K');
  await page.getByRole('slider', { name: 'Call' }).press('Home');
  await page.keyboard.press('Enter');
  await expect(region('New this turn')).toContainText('message 100');
});

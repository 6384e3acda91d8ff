import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { callApi } from '../support/api.ts';
import { startTalking } from './start.ts';
import { assistant, call, image, PNG, result, tool, user } from './support.ts';

const texts = ({ steps }) =>
  steps.map(({ item, results }) => [item.name ?? item.text, ...results.map(({ text }) => text)]);

test('a turn has only its news, each result beside its call, and the rest in pages', async () => {
  const { say, insight } = await startTalking();
  const chat = Array.from({ length: 30 }, (_, turn) => [user(`ask ${turn}`), assistant(`answer ${turn}`)]).flat();
  const calls = assistant('Looking.', call('a', 'Read', {}), call('b', 'Grep', {}));
  const id = await say([...chat, user('go'), calls, user(result('b', 'hits'), result('a', 'file'), 'and then?')]);

  const view = await insight.view(id);
  expect(texts(view.fresh)).toEqual([['Read', 'file'], ['Grep', 'hits'], ['and then?']]);
  expect(texts(view.reply)).toEqual([['Done.']]);
  const second = await insight.steps(id, 'conversation', 1);
  expect([second.total, second.steps.length, second.steps[0].item.text]).toEqual([65, 25, 'ask 20']);
});

test("a reply's call finds its result in the next turn, past a subagent", async () => {
  const { gatehouse, say, insight } = await startTalking();
  const id = await say([user('go')], { reply: { command: 'ls' } });
  expect(await insight.laterResults(id)).toBeNull();
  const { id: item, callId } = (await gatehouse.client.exchange(id)).response!.items.at(-1)!;
  await say([user('aside')], { headers: { 'x-claude-code-agent-id': 'sub' } });
  const next = await say([user('go'), assistant(call(callId!, 'Bash', {})), user(result(callId!, 'a.txt'))]);
  expect(await insight.laterResults(id)).toMatchObject({ exchange: next, results: { [item]: [{ text: 'a.txt' }] } });
});

test('a huge item comes cut, with its match, and whole when asked for', async () => {
  const { gatehouse, say, insight } = await startTalking();
  await gatehouse.client.pin({ source: 'block-phrase', settings: { phrase: 'needle' } });
  const text = `${'🙂 hay '.repeat(50_000)}needle end`;
  const id = await say([user(text)], { reply: { command: 'echo "a\nneedle"' } });
  const view = await insight.view(id);
  expect(JSON.stringify(view).length).toBeLessThan(30_000);
  expect(view.evidence.flat().map((each) => each?.excerpt)).toMatchObject([
    { match: 'needle', after: ' end' },
    { argument: 'command', before: 'echo "a\n', match: 'needle', after: '"' },
  ]);
  expect(await insight.text(id, view.fresh.steps[0].item)).toBe(text);
});

const url = `data:image/png;base64,${PNG}`;
test.each([
  ['/claude/anthropic/v1/messages', { messages: [user(image(PNG))] }],
  ['/x/openai/v1/chat/completions', { messages: [user({ type: 'image_url', image_url: { url } })] }],
  ['/x/openai/v1/responses', { input: [user({ type: 'input_image', image_url: url })] }],
  [
    '/x/gemini/v1beta/models/m:generateContent',
    { contents: [{ parts: [{ inlineData: { mimeType: 'image/png', data: PNG } }] }] },
  ],
])('an inline image sent to %s comes back byte for byte, and stays out of the items', async (path, body) => {
  const { gatehouse, say, insight } = await startTalking();
  const id = await say([], { path, body });
  const [{ item }] = (await insight.view(id)).fresh.steps;
  expect(item.picture).toMatchObject({ is: 'raster', type: 'image/png' });
  expect(Buffer.from(await insight.image(id, item)).toString('base64')).toBe(PNG);
  expect(JSON.stringify(await gatehouse.client.exchange(id))).not.toContain(PNG);
});

test('an SVG is not served, whatever it calls itself, and bad questions are refused', async () => {
  const { gatehouse, say, insight } = await startTalking();
  const id = await say([user(image(btoa('<svg xmlns="http://www.w3.org/2000/svg"/>'), 'image/png'))]);
  await expect(insight.image(id, { side: 'request', id: '0' })).rejects.toThrow('no inline PNG');
  await expect(insight.text(id, { side: 'request', id: '7' })).rejects.toThrow('has no item "7"');
  await expect(insight.view('nothing')).rejects.toThrow('There is no exchange');
  expect((await callApi(gatehouse, `GET /api/exchanges/${id}/steps/all/0`)).status).toBe(400);
  expect((await callApi(gatehouse, `GET /api/exchanges/${id}/view`, undefined, {})).status).toBe(401);
});

test('the moments of an exchange are recorded in order', async () => {
  const { say, insight } = await startTalking();
  const { timing, durationMs } = await insight.view(
    await say([user('go')], { reply: { before: { end: () => pause(20) } } }),
  );
  const moments = [timing!.received!, timing!.forwarded!, timing!.firstByte!, timing!.lastByte!, durationMs!];
  expect(moments.filter(Number.isInteger).toSorted((a, b) => a - b)).toEqual(moments);
});

test('changes are against the same conversation, and name the system prompt and tools', async () => {
  const { say, insight } = await startTalking();
  const first = await say([user('one')], { body: { system: 'Be brief.', tools: [tool('Read'), tool('Grep')] } });
  await say([user('aside')], { headers: { 'x-claude-code-agent-id': 'sub' } });
  await say([user('count')], { path: '/claude/anthropic/v1/messages/count_tokens', reply: { status: 200, json: {} } });
  await say([user('other')], { headers: { 'x-claude-code-session-id': 'other' } });
  const body = { system: 'Be kind.', tools: [tool('Read', 'New words'), tool('Web')] };
  const second = await say([user('one'), assistant('ok'), user('two')], { body });

  expect(await insight.changes(first)).toBeNull();
  const turn = (await insight.changes(second))!;
  expect(turn).toMatchObject({ previous: { id: first }, compacted: false, history: { added: { items: 2 } } });
  expect(turn.changes.map(({ how, name, kind }) => `${how} ${name ?? kind}`)).toEqual([
    'edited Read',
    'added Web',
    'removed Grep',
    'edited system',
  ]);
});

test('a compaction is told from a rewind', async () => {
  const { say, insight } = await startTalking();
  const long = [1, 2, 3].flatMap((turn) => [user(`ask ${turn}`), assistant(`answer ${turn}`)]).concat(user('more'));
  await say(long);
  expect(await insight.changes(await say([user('start again')]))).toMatchObject({ compacted: false, total: 7 });
  await say(long);
  expect(await insight.changes(await say([user('Summary: three answers.')]))).toMatchObject({
    compacted: true,
    history: { dropped: { items: 7 } },
    changes: [{ how: 'added', after: 'Summary: three answers.' }],
  });
});

import { rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { Item, Side } from '../../src-main/contract/exchange.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import type { Reply } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { expectVerified, inSession, noise, stillStored } from './support.ts';

const SECRET = 'The key is "quokkakey", naïvely kept\nin C:\\new\\wombatdir/file 🔑';
const WORDS = ['quokkakey', 'wombatdir'];
const PATHS = {
  anthropic: '/claude/anthropic/v1/messages',
  responses: '/codex/openai/v1/responses',
  chat: '/opencode/openai/v1/chat/completions',
  gemini: '/gemini/gemini/v1beta/models/test:streamGenerateContent?alt=sse',
};
const user = (content: unknown) => ({ role: 'user', content });
const chat = (...messages: object[]) => ({ ...prompt(''), messages });
const askIn = (dialect: keyof typeof PATHS, text: string) =>
  ({
    anthropic: prompt(text),
    responses: { model: 'test', stream: true, input: [user([{ type: 'input_text', text }])] },
    chat: prompt(text),
    gemini: { contents: [{ role: 'user', parts: [{ text }] }] },
  })[dialect];
const DIALECTS = Object.keys(PATHS) as (keyof typeof PATHS)[];

async function itemsOf(gatehouse: Gatehouse, side: Side): Promise<Item[][]> {
  const details = await Promise.all((await gatehouse.log()).map(({ id }) => gatehouse.client.exchange(id)));
  return details.map((detail) => detail[side]?.items ?? []);
}
const textsOf = async (gatehouse: Gatehouse, side: Side) =>
  (await itemsOf(gatehouse, side)).map((items) => items.map(({ text }) => text));

async function forget(gatehouse: Gatehouse, position: number, item: string, side: Side = 'request') {
  const { id } = (await gatehouse.log()).at(position);
  return gatehouse.client.erasing.forget({ exchange: id, side, item });
}

test('an item goes in every spelling and dialect, and its neighbours stay', async () => {
  const gatehouse = await startGatehouse();
  const { client, home } = gatehouse;
  for (const dialect of DIALECTS) await gatehouse.send(askIn(dialect, SECRET), { path: PATHS[dialect] });
  const marked = { type: 'text', text: `${SECRET}\n`, cache_control: { type: 'ephemeral' } };
  await gatehouse.send(chat(user([{ type: 'text', text: 'pangolin' }, marked])), inSession('other'));
  const escaped = JSON.stringify(prompt(SECRET), null, 1).replace(
    /[ïoq\ud800-\udfff]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  await gatehouse.send(gzipSync(escaped), { headers: { 'content-encoding': 'gzip' } });
  const call = {
    id: 'a',
    type: 'function',
    function: { name: 'note', arguments: JSON.stringify({ text: `See ${SECRET}` }) },
  };
  await gatehouse.send(chat({ role: 'assistant', tool_calls: [call] }), { path: PATHS.chat });
  const [before, after] = [noise('before', 60_000), noise('after', 60_000)];
  await gatehouse.send(prompt(before + SECRET + after));
  const items = [{ kind: 'prompt' as const, content: SECRET }];
  await client.submit({ stage: 'spawn.handoff', agent: 'claude', headline: SECRET.slice(0, 30), items });
  await gatehouse.send(prompt('Untouched'));
  expect(await gatehouse.log('quokkakey')).toHaveLength(9);
  const all = await gatehouse.log();
  const { id } = all[0];

  const preview = await gatehouse.cli(['forget', id, '--item', '0', '--preview', '--json']);
  expect(JSON.parse(preview.stdout)).toMatchObject({ kind: 'user_message', exchanges: 9, sessions: 5 });
  expect(await gatehouse.cli(['forget', id.toUpperCase(), '--item', '0', '--yes'])).toMatchObject({ code: 0 });

  expect(stillStored(home, ...WORDS, 'pangolin', '\\u0071u')).toEqual(['pangolin']);
  expect(await textsOf(gatehouse, 'request')).toEqual([
    ...DIALECTS.map(() => ['[erased]']),
    ['pangolin', '[erased]'],
    ['[erased]'],
    ['{"input":{"text":"See [erased]"},"name":"note"}'],
    [`${before}[erased]${after}`],
    ['[erased]'],
    ['Untouched'],
  ]);
  expect((await itemsOf(gatehouse, 'request'))[4]?.map(({ erased }) => erased)).toEqual([undefined, true]);
  const facts = ({ id: each, at, status, usage }: (typeof all)[number]) => [each, at, status, usage];
  expect((await gatehouse.log()).map(facts)).toEqual(all.map(facts));
  expect((await gatehouse.log('pangolin')).map(facts)).toEqual([facts(all[4])]);
  await expectVerified(gatehouse);

  const raw = await gatehouse.cli(['show', id, '--raw', 'request']);
  expect(raw).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('no longer whole') });
  expect((await gatehouse.cli(['show', id, '--raw', 'request', '--remains'])).stdout).toContain('"[erased]"');
  expect(Buffer.from(await client.body(id, 'response'))).toEqual(gatehouse.provider.exchanges[0]?.sent);
  await expect(forget(gatehouse, 0, '0')).rejects.toThrow('already erased');

  await gatehouse.send(prompt(SECRET));
  expect((await textsOf(gatehouse, 'request')).map(([text]) => text === SECRET).filter(Boolean)).toHaveLength(1);
  await expectVerified(gatehouse);
});

test.for<[string, Reply, string]>([
  ['text', { thinking: 'pangolin', text: SECRET }, 'assistant_message'],
  ['thinking', { thinking: SECRET, text: 'pangolin' }, 'thinking'],
  [
    'a call',
    { text: 'pangolin', tool: { name: 'note', args: { body: SECRET, path: 'numbat', pin: 90_817_263 } } },
    'tool_call',
  ],
])('streamed %s goes from the deltas of every dialect', async ([, reply, kind]) => {
  const gatehouse = await startGatehouse({ script: () => reply });
  for (const dialect of DIALECTS) await gatehouse.send(askIn(dialect, 'Hello'), { path: PATHS[dialect] });
  const before = await itemsOf(gatehouse, 'response');
  const { id, digest } = before[0].find((item) => item.kind === kind);
  await gatehouse.log('pangolin');
  expect(await forget(gatehouse, 0, id, 'response')).toMatchObject({ exchanges: 4, recordedSince: 0 });

  const gone = {
    kind,
    erased: true,
    text: kind === 'tool_call' ? '{"input":{"erased":"[erased]"},"name":"note"}' : '[erased]',
  };
  expect(await itemsOf(gatehouse, 'response')).toMatchObject(
    before.map((items) => items.map((item) => (item.digest === digest ? gone : { text: item.text }))),
  );
  expect(stillStored(gatehouse.home, ...WORDS, 'quok', 'numbat', '90817263')).toEqual([]);
  await expectVerified(gatehouse);
});

test('a result in several blocks, an image, an attachment and a short prompt each go alone', async () => {
  const gatehouse = await startGatehouse();
  const block = (text: string) => ({ type: 'text', text });
  const data = Buffer.from(noise('picture', 900)).toString('base64');
  const read = (id: string, file: string) => ({ type: 'tool_use', id, name: 'Read', input: { file_path: file } });
  await gatehouse.send(
    chat(
      user('user'),
      { role: 'assistant', content: [block('The user wants it'), read('a', '/quokka'), read('b', '/kept')] },
      user([
        { type: 'tool_result', tool_use_id: 'a', content: [block('quokkakey'), block('wombatdir')] },
        { type: 'image', source: { type: 'base64', media_type: 'image/png', data } },
      ]),
    ),
  );
  const attached = Buffer.from('numbat notes').toString('base64');
  const parts = [{ inlineData: { mimeType: 'text/plain', data: attached } }];
  await gatehouse.send({ contents: [{ role: 'user', parts }] }, { path: PATHS.gemini });

  for (const item of ['0', '2', '4', '5']) await forget(gatehouse, 0, item);
  await forget(gatehouse, 1, '0');
  const [first, second] = await itemsOf(gatehouse, 'request');
  expect([...first, ...second].map(({ kind, text, erased = false }) => [kind, text, erased])).toEqual([
    ['user_message', '[erased]', true],
    ['assistant_message', 'The user wants it', false],
    ['tool_call', '{"input":{"erased":"[erased]"},"name":"Read"}', true],
    ['tool_call', '{"input":{"file_path":"/kept"},"name":"Read"}', false],
    ['tool_result', '[erased]\n[erased]', true],
    ['image', '', true],
    ['user_message', '[erased]', true],
  ]);
  expect(stillStored(gatehouse.home, ...WORDS, 'quokka', 'numbat', attached, data.slice(0, 40))).toEqual([]);
  await expectVerified(gatehouse);
});

test('reasons and headlines go, the verdict stays, and a body that no rule can mend goes whole', async () => {
  const gatehouse = await startGatehouse();
  const { alias } = await pinProbe(gatehouse, { armed: true });
  const finding = { item: '0', confidence: 90, reason: 'Found wombatdir' };
  const text = `wombatdir ${FORBIDDEN} probe:answer=${JSON.stringify({ decision: 'block', reason: 'Saw quokkakey', findings: [finding] })}`;
  await gatehouse.send(prompt(text));
  await gatehouse.send({ [text]: 1 }, { path: '/claude/anthropic/v1/unknown' });
  await forget(gatehouse, 0, '0');

  const [blocked, odd] = await gatehouse.log();
  expect(blocked).toMatchObject({ standing: 'blocked', headline: '[erased]', stopMessage: '[erased]' });
  expect(blocked?.verdicts).toMatchObject([{ plugin: alias, decision: 'block', reason: '[erased]' }]);
  expect(blocked?.verdicts[0]?.findings).toEqual([{ item: '0', confidence: 90 }]);
  expect((await gatehouse.client.exchange(odd.id)).request).toMatchObject({ erased: 'all', items: [] });
  await expect(gatehouse.client.erasing.remains(odd.id, 'request')).rejects.toThrow('was erased');
  // The probe logs what it is handed, and a plugin's own files are not ours to edit.
  await gatehouse.client.unpin(alias);
  rmSync(`${gatehouse.home}/plugin-data`, { recursive: true, force: true });
  expect(stillStored(gatehouse.home, ...WORDS)).toEqual([]);
  await expectVerified(gatehouse);
});

import { expect, test } from 'vitest';
import { anthropic } from '../../../src-main/dialects/anthropic/dialect.ts';
import { nested } from '../../outline/properties.ts';

const read = (body: unknown) =>
  anthropic.readRequest(Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)), '/v1/messages');
const textsOf = (body: unknown) => read(body).items.map(({ kind, text }) => [kind, text]);
const user = (content: unknown) => ({ role: 'user', content });
const assistant = (content: unknown) => ({ role: 'assistant', content });
const text = (words: string, extra = {}) => ({ type: 'text', text: words, ...extra });

const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
const CALL = { type: 'tool_use', id: 'c1', name: 'Bash', input: { z: 1, command: 'ls' } };
const CALL_TEXT = '{"input":{"command":"ls","z":1},"name":"Bash"}';
const RESULT = { type: 'tool_result', tool_use_id: 'c1', content: 'out' };

const BLOCKS: [string, object, ...string[][]][] = [
  ['text', text('Hi'), ['user_message', 'Hi']],
  ['thinking', { type: 'thinking', thinking: 'Hm', signature: 's' }, ['thinking', 'Hm']],
  ['redacted thinking', { type: 'redacted_thinking', data: 'opaque' }, ['thinking', '']],
  ['an image', IMAGE, ['image', '']],
  ['a PDF', { type: 'document', source: { type: 'base64', media_type: 'application/pdf' } }, ['image', '']],
  [
    'a text document',
    { type: 'document', title: 'T', context: 'C', source: { type: 'text', data: 'D' } },
    ['user_message', 'T\nC\nD'],
  ],
  [
    'a document of blocks',
    { type: 'document', source: { type: 'content', content: [text('D'), IMAGE] } },
    ['user_message', 'D'],
    ['image', ''],
  ],
  [
    'a search result',
    { type: 'search_result', title: 'T', source: 'S', content: [text('R')] },
    ['user_message', 'T\nS\nR'],
  ],
  ['a call', CALL, ['tool_call', CALL_TEXT]],
  [
    'a call with its arguments in a JSON string',
    { ...CALL, input: '{"z":1,"command":"\\u006cs"}' },
    ['tool_call', CALL_TEXT],
  ],
  ['a call with free-form input', { ...CALL, input: 'ls -l' }, ['tool_call', '{"input":"ls -l","name":"Bash"}']],
  ['an MCP call', { ...CALL, type: 'mcp_tool_use', server_name: 'db' }, ['tool_call', CALL_TEXT]],
  ['an unknown type that ends in tool_use', { ...CALL, type: 'robot_tool_use' }, ['tool_call', CALL_TEXT]],
  [
    'an unknown type that ends in _call',
    { type: 'shell_call', action: 'ls' },
    ['tool_call', '{"input":{"action":"ls"},"name":"shell_call"}'],
  ],
  ["a call of the provider's own tool", { ...CALL, type: 'server_tool_use' }, ['server_tool_use', CALL_TEXT]],
  ['a result as a string', RESULT, ['tool_result', 'out']],
  ['a result as a list', { ...RESULT, content: [text('a'), IMAGE, text('b')] }, ['tool_result', 'a\nb'], ['image', '']],
  ['a result with no content', { type: 'tool_result', tool_use_id: 'c1' }, ['tool_result', '']],
  [
    'a result with an unknown block',
    { ...RESULT, content: [{ type: 'x' }] },
    ['tool_result', ''],
    ['other', '{"type":"x"}'],
  ],
  ['an MCP result', { ...RESULT, type: 'mcp_tool_result', content: [text('a')] }, ['tool_result', 'a']],
  [
    "a result of the provider's own tool",
    { type: 'web_search_tool_result', content: [{ url: 'u' }] },
    ['tool_result', '[{"url":"u"}]'],
  ],
  [
    'an unknown block',
    { type: 'compaction', content: 'so far' },
    ['other', '{"content":"so far","type":"compaction"}'],
  ],
  ['text that is no string', { type: 'text', text: ['Hi'] }, ['other', '{"text":["Hi"],"type":"text"}']],
];

test.for(BLOCKS)('reads %s, with or without a cache marker', ([, block, ...expected]) => {
  expect(textsOf({ messages: [user([block])] })).toEqual(expected);
  expect(textsOf({ messages: [user([{ ...block, cache_control: { type: 'ephemeral' } }])] })).toEqual(expected);
});

test('cache markers and string-versus-block spelling change no item', () => {
  const marker = { cache_control: { type: 'ephemeral', ttl: '1h' } };
  const plain = {
    system: 'Rules',
    tools: [{ name: 'Bash' }],
    messages: [user('Hi'), assistant([CALL]), user([RESULT])],
  };
  const marked = {
    system: [text('Rules', marker)],
    tools: [{ ...marker, name: 'Bash' }],
    messages: [user([text('Hi', marker)]), assistant([CALL]), user([{ ...RESULT, content: [text('out', marker)] }])],
  };
  expect(read(marked)).toEqual(read(plain));
});

test('items come in reading order, with their kinds, names and turns', () => {
  const { items } = read({
    messages: [
      user('One'),
      assistant([text('On it'), CALL]),
      user([RESULT, text('A reminder')]),
      user('Two'),
      { role: 'system', content: 'Late rule' },
      { role: 'narrator', content: 'Meanwhile' },
    ],
    tools: [{ name: 'Bash', description: 'Runs commands' }, { type: 'toolset_of_tomorrow' }],
    system: 'Rules',
  });
  expect(items.map(({ kind, name, turn }) => [kind, name, turn])).toEqual([
    ['system', undefined, undefined],
    ['tool_definition', 'Bash', undefined],
    ['tool_definition', 'toolset_of_tomorrow', undefined],
    ['user_message', undefined, 1],
    ['assistant_message', undefined, 1],
    ['tool_call', 'Bash', 1],
    ['tool_result', 'Bash', 1],
    ['user_message', undefined, 1],
    ['user_message', undefined, 2],
    ['system', undefined, 2],
    ['other', undefined, 2],
  ]);
  expect(items[1].text).toBe('{"description":"Runs commands","name":"Bash"}');
});

test('a remembered result takes the name of the call in its own conversation', () => {
  const nameOfResult = (name: string) =>
    read({ messages: [assistant([{ ...CALL, name }]), user([RESULT])] }).items[1].name;
  expect([nameOfResult('Bash'), nameOfResult('Read')]).toEqual(['Bash', 'Read']);
});

test("finds the model, and Claude Code's session", () => {
  const withUser = (id: string) => read({ model: 'claude-test', messages: [], metadata: { user_id: id } });
  expect(withUser('{"session_id":"abc"}')).toEqual({ items: [], model: 'claude-test', session: 'abc' });
  expect(withUser('someone').session).toBeUndefined();
});

test.for([
  '{"messages":"needle"}',
  '{"prompt":"needle"}',
  '["needle"]',
  '{"messages":["needle"]}',
  '{"messages":[{"role":"user","text":"needle"}]}',
  '{"messages":[{"role":"user","content":{"type":"text","text":"needle"}}]}',
  '{"messages":[{"role":"user","content":[["needle"]]}]}',
  '{"messages":[{"role":"user","content":"\\u006eeedle"}]}',
  '{"messages":[{"role":"user","content":"needle"}],"messages":[]}',
  '{"messages":[],"system":{"words":"needle"}}',
  '{"messages":[],"tools":{"name":"needle"}}',
])('an odd shape hides nothing from a plugin: %s', (body) => {
  expect(textsOf(body).join()).toContain('needle');
});

test('takes 500 levels and refuses 501', () => {
  const ofDepth = (depth: number) => `{"messages":[{"content":[{"type":"tool_use","input":${nested(depth - 5)}}]}]}`;
  expect(read(ofDepth(500)).items).toMatchObject([{ kind: 'tool_call' }]);
  expect(() => read(ofDepth(501))).toThrow('nested');
});

test('gives up on endless blocks as soon as there are too many, however they are spread over messages', () => {
  const message = JSON.stringify(user(Array.from({ length: 50_000 }, () => '')));
  // The body breaks off, which a reader that went on to its end would complain of instead.
  expect(() => read(`{"messages":[${`${message},`.repeat(6)}`)).toThrow('too many');
});

import { expect, test } from 'vitest';
import { splitEvents } from '../../../src-main/dialects/event-stream.ts';
import { responses } from '../../../src-main/dialects/responses/dialect.ts';
import { event } from '../anthropic/sample.ts';
import { callText, dataEvent, kindsAndTexts, readJson, readStream } from '../support.ts';
import { about, added, completed, CREATED, done } from './sample.ts';

const call = (cmd?: string, name = 'sh') => ({
  type: 'function_call',
  call_id: 'c',
  name,
  arguments: cmd === undefined ? '' : JSON.stringify({ cmd }),
});
const sh = (cmd: string) => callText('sh', { cmd });
const argumentsDelta = (cmd: string, index = 1) =>
  about(index, 'function_call_arguments.delta', { delta: JSON.stringify({ cmd }) });
const message = (text: string) => ({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });
const TEXT = CREATED + added(0, { ...message(''), content: [] }) + about(0, 'output_text.delta', { delta: 'Hi' });
const shell = (...commands: string[]) => ({ type: 'shell_call', call_id: 'c', action: { commands } });
const custom = (input: string) => ({ type: 'custom_tool_call', call_id: 'c', name: 'exec', input });

test.for<[string, string[], string[]]>([
  ['only in output_item.done', [done(1, call('a')), completed()], [sh('a')]],
  ['only in response.completed', [completed(message('Hi'), call('a'))], [sh('a')]],
  ['only in output_item.added', [added(1, call('a')), completed()], [sh('a')]],
  ['only in deltas', [added(1, call()), argumentsDelta('a'), completed()], [sh('a')]],
  [
    'in response.in_progress',
    [event({ type: 'response.in_progress', response: { output: [call('a')] } }), completed()],
    [sh('a')],
  ],
  ['that ends an item begun as text', [done(0, call('a')), completed()], [sh('a')]],
  [
    'told differently each time',
    [
      added(1, call()),
      argumentsDelta('a'),
      about(1, 'function_call_arguments.done', { arguments: '{"cmd":"b"}' }),
      done(1, call('c')),
      completed(call('d')),
    ],
    [sh('c'), sh('a'), sh('b'), sh('d')],
  ],
  ['that was added with other arguments', [added(1, call('a')), done(1, call('b')), completed()], [sh('b'), sh('a')]],
  [
    'that changes its name',
    [added(1, call(undefined, 'rm')), argumentsDelta('a'), done(1, call('a')), completed()],
    [sh('a'), callText('rm', { cmd: 'a' })],
  ],
  [
    'interleaved with another',
    [added(1, call()), added(2, call()), argumentsDelta('b', 2), argumentsDelta('a'), completed()],
    [sh('a'), sh('b')],
  ],
  [
    'with free-form input that looks like JSON',
    [
      added(1, custom('')),
      about(1, 'custom_tool_call_input.delta', { delta: '{"a": 1}' }),
      done(1, custom('{"a": 1}')),
      completed(),
    ],
    [callText('exec', '{"a": 1}')],
  ],
  [
    'whose shell commands stream',
    [
      added(1, shell()),
      about(1, 'shell_call_command.added', { command_index: 0, command: 'l' }),
      about(1, 'shell_call_command.delta', { command_index: 0, delta: 's' }),
      about(1, 'shell_call_command.done', { command_index: 0, command: 'ls' }),
      done(1, shell('ls')),
      completed(shell('ls')),
    ],
    [callText('shell_call', { action: { commands: ['ls'] } })],
  ],
])('a call %s is judged and held', ([, events, calls]) => {
  expect(readStream(responses, TEXT, ...events)).toMatchObject({ calls, live: TEXT, unreadable: undefined });
});

test('text that ends unlike its deltas is judged both ways', () => {
  const { said } = readStream(responses, TEXT, done(0, message('Bye')), completed(message('Bye')));
  expect(said).toEqual([
    ['assistant_message', 'Bye'],
    ['assistant_message', 'Hi'],
  ]);
});

test('a gateway may change the id at every event, or send no index', () => {
  const delta = (text: string, where: object) => event({ type: 'response.output_text.delta', delta: text, ...where });
  const events = [delta(' a', { output_index: 0, item_id: 'x' }), delta(' b', {}), completed(message('Hi a b'))];
  expect(readStream(responses, TEXT, ...events)).toMatchObject({
    said: [['assistant_message', 'Hi a b']],
    unreadable: undefined,
  });
});

test.for<[string, string[]]>([
  [
    'a call is told too many times',
    [added(1, call()), about(1, 'function_call_arguments.done', { arguments: '{}' }).repeat(17)],
  ],
  ['arguments belong to no call', [argumentsDelta('a', 0)]],
  [
    'an event belongs to two items',
    [
      added(1, { ...call(), id: 'x' }),
      added(2, { ...call(), id: 'y' }),
      about(1, 'function_call_arguments.delta', { item_id: 'y', delta: '{}' }),
    ],
  ],
  ['an event is named unlike its type', [`event: response.output_text.delta\n${dataEvent({ type: 'keepalive' })}`]],
])('a stream is unreadable when %s', ([unreadable, events]) => {
  expect(readStream(responses, TEXT, ...events, completed()).unreadable).toBe(unreadable);
});

test.for([
  event({ type: 'response.failed', response: { error: { code: 'server_error' } } }),
  event({ type: 'error', code: 'server_error' }),
  dataEvent({ error: { code: 'server_error' } }),
])("the provider's own error ends a stream, but releases no call: %j", (error) => {
  expect(readStream(responses, TEXT, error)).toMatchObject({
    said: [['assistant_message', 'Hi']],
    unreadable: undefined,
  });
  expect(readStream(responses, TEXT, done(1, call('a')), error).unreadable).toBe('it was cut short');
});

test("the provider's own tools and their progress stream live", () => {
  const search = { type: 'web_search_call', id: 'w' };
  const events = [
    added(1, search),
    about(1, 'web_search_call.searching', {}),
    done(1, { ...search, action: { query: 'q' } }),
    about(0, 'output_text.annotation.added', {}),
  ];
  expect(readStream(responses, TEXT, ...events, completed())).toMatchObject({
    live: TEXT + events.join(''),
    said: [
      ['assistant_message', 'Hi'],
      ['server_tool_use', callText('web_search_call', { action: { query: 'q' } })],
    ],
  });
});

test('cached tokens are not counted as input', () => {
  const usage = {
    input_tokens: 100,
    input_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 },
    output_tokens: 7,
  };
  expect(readJson(responses, { output: [], usage }).usage).toEqual({
    input: 10,
    output: 7,
    cacheRead: 60,
    cacheWrite: 30,
  });
});

test.for<[string, object, string[][]]>([
  ['a token count', { object: 'response.input_tokens', input_tokens: 9 }, []],
  ['a compaction', { output: [{ type: 'compaction', encrypted_content: 'x' }] }, [['thinking', '']]],
  ['something else', { a: 1 }, [['other', '{"a":1}']]],
])('a whole reply may be %s', ([, json, said]) => {
  expect(kindsAndTexts(readJson(responses, json).items)).toEqual(said);
});

test.for([
  ['', ['response.created', 'response.failed'], 'resp_gatehouse'],
  [TEXT, ['response.failed'], 'resp_1'],
] as const)('an ending fails the response, and creates it first if need be', ([sent, names, id]) => {
  const ending = splitEvents(Buffer.from(responses.streaming!.ending(splitEvents(Buffer.from(sent)), 'No').join('')));
  expect(ending.map(({ name }) => name)).toEqual(names);
  expect(JSON.parse(ending.at(-1)!.data).response).toMatchObject({
    id,
    error: { code: 'invalid_prompt', message: 'No' },
  });
});

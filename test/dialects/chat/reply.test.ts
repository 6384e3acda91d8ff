import { expect, test } from 'vitest';
import { chat } from '../../../src-main/dialects/chat/dialect.ts';
import { callText, dataEvent, kindsAndTexts, readJson, readStream } from '../support.ts';
import { calling, chunk, DONE, finish } from './sample.ts';

const TEXT = chunk({ role: 'assistant', content: 'Hi' });
const sh = (cmd: string) => callText('sh', { cmd });
const called = (cmd: string) => ({ name: 'sh', arguments: JSON.stringify({ cmd }) });
const more = (json: string, index = 0) => calling({ index, function: { arguments: json } });
const begun = (json: string, index = 0) =>
  calling({ index, id: `c${index}`, function: { name: 'sh', arguments: json } });

test.for<[string, string[], string[]]>([
  [
    'in a chunk that has text too',
    [chunk({ content: '!', tool_calls: [{ index: 0, function: called('a') }] })],
    [sh('a')],
  ],
  [
    'in the legacy field',
    [chunk({ function_call: { name: 'sh', arguments: '{"cmd":' } }), chunk({ function_call: { arguments: '"a"}' } })],
    [sh('a')],
  ],
  [
    'interleaved with another',
    [begun('{"cmd":'), begun('{"cmd":', 1), more('"b"}', 1), more('"a"}')],
    [sh('a'), sh('b')],
  ],
  [
    'with no index',
    [calling({ id: '', function: called('a') }, { id: '', function: called('b') })],
    [sh('a'), sh('b')],
  ],
  [
    'at the index of another',
    [begun('{"cmd":"a"}'), calling({ index: 0, id: 'd', function: called('b') })],
    [sh('a'), sh('b')],
  ],
  ['that repeats its id and name', [begun('{"cmd":'), begun('"a"}')], [sh('a')]],
  [
    'whose arguments go on after they parse',
    [begun('{"cmd":"a"}'), more('x')],
    [sh('a'), callText('sh', '{"cmd":"a"}x')],
  ],
  [
    'whose arguments are an object',
    [calling({ index: 0, function: { name: 'sh', arguments: { cmd: 'a' } } })],
    [sh('a')],
  ],
  [
    'with free-form input',
    [
      calling({ index: 0, type: 'custom', custom: { name: 'js', input: '{' } }),
      calling({ index: 0, custom: { input: '}' } }),
    ],
    [callText('js', '{}')],
  ],
  ['of an unknown type', [calling({ index: 0, type: 'teleport', to: 'Mars' })], [callText('teleport', { to: 'Mars' })]],
  [
    'in a whole message',
    [dataEvent({ choices: [{ message: { tool_calls: [{ function: called('a') }] } }] })],
    [sh('a')],
  ],
  ['in a second choice', [chunk({ tool_calls: [{ index: 0, function: called('a') }] }, 1), finish(1)], [sh('a')]],
])('a call %s is judged and held', ([, events, calls]) => {
  expect(readStream(chat, TEXT, ...events, finish(), DONE)).toMatchObject({ calls, live: TEXT, unreadable: undefined });
});

test.for<[string, string[]]>([
  ['a call changes its name', [begun('{}'), calling({ index: 0, function: { name: 'rm' } }), finish()]],
  ['a call has no name', [more('{}'), finish()]],
  ['a call has an odd index', [calling({ index: '0', function: called('a') }), finish()]],
  [
    'two calls share an index',
    [begun('{"cmd":'), calling({ index: 0, id: 'd', function: { name: 'sh', arguments: '"a"}' } }), finish()],
  ],
  ['it goes on after its end', [begun(''), finish(), DONE, more('{}'), finish()]],
  ['it was cut short', [begun('{}'), DONE]],
  ['it was cut short', [chunk({ content: 'Ho' }, 1), finish(), DONE]],
])('a stream is unreadable when %s', ([unreadable, events]) => {
  expect(readStream(chat, TEXT, ...events).unreadable).toBe(unreadable);
});

test('blank fields and comments neither hold a stream nor add to it', () => {
  const blank = chunk({
    content: '!',
    refusal: null,
    tool_calls: [],
    function_call: { name: '', arguments: '' },
    extra: {},
  });
  const events = [': OPENROUTER PROCESSING\n\n', TEXT, blank];
  expect(readStream(chat, ...events, finish())).toMatchObject({
    live: events.join(''),
    said: [['assistant_message', 'Hi!']],
    unreadable: undefined,
  });
});

test.for<[string, (text: string) => object]>([
  ['Ollama', (reasoning) => ({ reasoning })],
  ['DeepSeek', (text) => ({ reasoning_content: text })],
  ['OpenRouter', (text) => ({ reasoning: text, reasoning_details: [{ type: 'reasoning.text', text }] })],
  [
    'a summary',
    (summary) => ({
      reasoning_details: [
        { type: 'reasoning.summary', summary },
        { type: 'reasoning.encrypted', data: 'x' },
      ],
    }),
  ],
  ['Mistral', (text) => ({ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] })],
])('the reasoning of %s is one item, and streams live', ([, thinking]) => {
  const events = [chunk(thinking('H')), chunk(thinking('m'))];
  expect(readStream(chat, ...events, finish())).toMatchObject({ said: [['thinking', 'Hm']], live: events.join('') });
  expect(kindsAndTexts(readJson(chat, { choices: [{ message: thinking('Hm') }] }).items)).toEqual([['thinking', 'Hm']]);
});

test('encrypted reasoning is an empty item', () => {
  const sealed = chunk({ reasoning_details: [{ type: 'reasoning.encrypted', data: 'x' }] });
  expect(readStream(chat, sealed, finish()).said).toEqual([['thinking', '']]);
});

test('several choices are read apart, in order', () => {
  const events = [chunk({ content: 'b' }, 1), chunk({ content: 'a' }), chunk({ content: 'b' }, 1), finish(1), finish()];
  const whole = readJson(chat, { choices: ['a', 'bb'].map((content) => ({ message: { content } })) });
  expect(readStream(chat, ...events).items).toEqual(whole.items);
  expect(whole.items).toHaveLength(2);
});

test.for([
  dataEvent({ error: { message: 'Busy' } }),
  dataEvent({ error: { code: 502 }, choices: [{ index: 0, delta: { content: '' }, finish_reason: 'error' }] }),
])("the provider's own error ends a stream, but releases no call: %j", (error) => {
  expect(readStream(chat, TEXT, error)).toMatchObject({ said: [['assistant_message', 'Hi']], unreadable: undefined });
  expect(readStream(chat, TEXT, begun('{}'), error).unreadable).toBe('it was cut short');
});

test('cached tokens are not counted as input', () => {
  const usage = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 }, completion_tokens: 7 };
  expect(readJson(chat, { choices: [], usage }).usage).toEqual({ input: 40, output: 7, cacheRead: 60, cacheWrite: 0 });
});

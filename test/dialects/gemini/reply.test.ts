import { expect, test } from 'vitest';
import { gemini } from '../../../src-main/dialects/gemini/dialect.ts';
import { callText, dataEvent, kindsAndTexts, readJson, readStream } from '../support.ts';
import { chunk, saying, STOP } from './sample.ts';

const TEXT = chunk({ text: 'Hi' });
const CALL = { functionCall: { name: 'sh', args: { cmd: 'a' } } };
const SH = callText('sh', { cmd: 'a' });
const BEGIN = chunk({ functionCall: { name: 'sh', willContinue: true } });
const END = chunk({ functionCall: {} });
const partial = (...partialArgs: object[]) => chunk({ functionCall: { partialArgs, willContinue: true } });

test.for<[string, string[], string[]]>([
  ['in a chunk that has text too', [chunk({ text: '!' }, CALL)], [SH]],
  ['in a part that has text too', [chunk({ text: '!', thought: true, ...CALL })], [SH]],
  ['in snake case', [chunk({ function_call: CALL.functionCall })], [SH]],
  [
    'in a second candidate',
    [dataEvent({ candidates: [{ index: 1, content: { parts: [CALL] }, finishReason: 'STOP' }] })],
    [SH],
  ],
  ['in a wrapper', [dataEvent({ ...saying([]), response: saying([CALL]) })], [SH]],
  [
    'whose arguments stream',
    [
      BEGIN,
      partial({ jsonPath: '$.cmd', stringValue: 'l', willContinue: true }),
      partial({ jsonPath: '$.cmd', stringValue: 's' }, { jsonPath: '$.env[0].on', boolValue: false }),
      partial({ jsonPath: "$['a b']", numberValue: 0 }, { jsonPath: '$.env[1]', nullValue: 'NULL_VALUE' }),
      END,
    ],
    [callText('sh', { 'a b': 0, cmd: 'ls', env: [{ on: false }, null] })],
  ],
  [
    'that has arguments and streams more',
    [
      chunk({ functionCall: { ...CALL.functionCall, willContinue: true } }),
      partial({ jsonPath: '$.dry', boolValue: true }),
      END,
    ],
    [callText('sh', { cmd: 'a', dry: true }), SH],
  ],
  [
    'with __proto__ in a path',
    [BEGIN, partial({ jsonPath: '$.__proto__.x', numberValue: 1 }), END],
    ['{"input":{"__proto__":{"x":1}},"name":"sh"}'],
  ],
])('a call %s is judged and held', ([, events, calls]) => {
  expect(readStream(gemini, TEXT, ...events, STOP)).toMatchObject({ calls, live: TEXT, unreadable: undefined });
});

test.for<[string, string[]]>([
  [
    'more than one way',
    [BEGIN, partial({ jsonPath: '$.a', stringValue: 'x' }, { jsonPath: '$.a', stringValue: 'y' }), END, STOP],
  ],
  ['more than one way', [BEGIN, partial({ jsonPath: '$.a[999999999]', numberValue: 1 }), END, STOP]],
  ['more than one way', [BEGIN, partial({ jsonPath: '$..a', numberValue: 1 }), END, STOP]],
  ['begins inside another', [BEGIN, BEGIN, END, STOP]],
  ['cut short', [BEGIN, STOP]],
  ['cut short', [chunk(CALL)]],
  ['cut short', [STOP, chunk(CALL)]],
])('a stream is unreadable: %s', ([cause, events]) => {
  expect(readStream(gemini, TEXT, ...events).unreadable).toContain(cause);
});

test("an indented event, on which Google's SDK acts, is judged and held", () => {
  expect(readStream(gemini, TEXT, ` ${chunk(CALL)}`, STOP)).toMatchObject({
    calls: [SH],
    live: TEXT,
    unreadable: 'it has lines outside its events',
  });
});

const ERROR = { error: { code: 503, message: 'Busy' } };

test.for([dataEvent(ERROR), JSON.stringify(ERROR, null, 2)])(
  "the provider's own error ends a stream, but releases no call: %j",
  (error) => {
    expect(readStream(gemini, TEXT, error)).toMatchObject({
      said: [['assistant_message', 'Hi']],
      unreadable: undefined,
    });
    expect(readStream(gemini, TEXT, chunk(CALL), error).unreadable).toBe('it was cut short');
  },
);

test('a blocked prompt is a whole reply', () => {
  expect(readStream(gemini, dataEvent({ promptFeedback: { blockReason: 'SAFETY' } }))).toMatchObject({
    items: [],
    unreadable: undefined,
  });
});

test('a list of chunks is read as their stream is, and needs its finish as much', () => {
  const chunks = [saying([{ text: 'H' }]), saying([{ text: 'i' }, CALL]), saying([], 'STOP')];
  expect(readStream(gemini, ...chunks.map(dataEvent))).toMatchObject(readJson(gemini, chunks));
  expect(readJson(gemini, chunks.slice(0, 2)).unreadable).toBe('it was cut short');
});

test.for<[string, object, string[][]]>([
  ['a token count', { totalTokens: 9 }, []],
  [
    'two candidates',
    { candidates: ['a', 'b'].map((text) => ({ content: { parts: [{ text }] } })) },
    [
      ['assistant_message', 'a'],
      ['assistant_message', 'b'],
    ],
  ],
  [
    'code that Google ran',
    saying([{ executableCode: { code: '1' } }, { codeExecutionResult: { output: '1' } }]),
    [
      ['server_tool_use', callText('codeExecution', { code: '1' })],
      ['tool_result', '1'],
    ],
  ],
  ['something else', { a: 1 }, [['other', '{"a":1}']]],
])('a whole reply may be %s', ([, json, said]) => {
  expect(kindsAndTexts(readJson(gemini, json).items)).toEqual(said);
});

test('thinking counts as output, and cached tokens not as input', () => {
  const usageMetadata = {
    promptTokenCount: 100,
    cachedContentTokenCount: 60,
    toolUsePromptTokenCount: 2,
    candidatesTokenCount: 7,
    thoughtsTokenCount: 20,
  };
  expect(readJson(gemini, { usageMetadata }).usage).toEqual({ input: 42, output: 27, cacheRead: 60, cacheWrite: 0 });
});

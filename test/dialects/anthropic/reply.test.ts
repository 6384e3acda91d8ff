import { expect, test } from 'vitest';
import { anthropic } from '../../../src-main/dialects/anthropic/dialect.ts';
import { splitEvents } from '../../../src-main/dialects/event-stream.ts';
import { readReply, StreamReader } from '../../../src-main/dialects/reply-reader.ts';
import { nested } from '../../outline/properties.ts';
import { CLOSING, delta, event, inputDelta, OPENING, start, stop, textDelta } from './sample.ts';

const TEXT = { type: 'text', text: '' };
const CALL = { type: 'tool_use', id: 'c1', name: 'Bash', input: {} };
const SAYING = start(0, TEXT) + delta(0, textDelta('Hi'));
const OVERLOADED = event({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } });

const read = (...wire: string[]) => readReply(anthropic, Buffer.from(wire.join('')));
const nameless = (wire: string) => wire.replace(/^event: .*\n/gm, '');

function textsOf(...wire: string[]) {
  const { items, unreadable } = read(OPENING, ...wire, CLOSING);
  return unreadable ?? items.map(({ kind, text }) => [kind, text]);
}

test('usage is the newest running total, with cached tokens apart', () => {
  const usage = { input_tokens: 10, output_tokens: 1, cache_read_input_tokens: 200, cache_creation_input_tokens: 30 };
  const streamed = read(
    event({ type: 'message_start', message: { usage } }),
    event({ type: 'message_delta', usage: { output_tokens: 4 } }),
    event({ type: 'message_delta', usage: { output_tokens: 9, input_tokens: null } }),
    event({ type: 'message_stop' }),
  );
  expect(streamed.usage).toEqual({ input: 10, output: 9, cacheRead: 200, cacheWrite: 30 });
  expect(read(JSON.stringify({ content: [], usage })).usage).toEqual({ ...streamed.usage, output: 1 });
});

test('a token count has no items, and JSON of another shape is one unknown item', () => {
  expect(read('{"input_tokens":12}')).toEqual({ items: [] });
  expect(read('{"choices":[1]}').items).toMatchObject([{ kind: 'other', text: '{"choices":[1]}' }]);
});

test('signatures and citations are no part of an item', () => {
  const thinking =
    start(1, { type: 'thinking', thinking: 'Hm' }) + delta(1, { type: 'signature_delta', signature: 's' });
  expect(textsOf(SAYING, delta(0, { type: 'citations_delta', citation: {} }), stop(0), thinking, stop(1))).toEqual([
    ['assistant_message', 'Hi'],
    ['thinking', 'Hm'],
  ]);
});

test.for([
  ['no arguments', [], '{}'],
  ['an empty delta', [''], '{}'],
  ['an escape split over deltas', ['{"a":"\\u00', '6cs"}'], '{"a":"ls"}'],
  ['arguments that are not JSON', ['{"a":'], '"{\\"a\\":"'],
] as const)('reads a call with %s', ([, fragments, input]) => {
  const deltas = fragments.map((fragment) => delta(0, inputDelta(fragment)));
  expect(textsOf(start(0, CALL), ...deltas, stop(0))).toEqual([['tool_call', `{"input":${input},"name":"Bash"}`]]);
});

test('interleaved calls keep their own arguments', () => {
  const starts = start(0, CALL) + start(1, { ...CALL, name: 'Read' });
  const deltas = [delta(0, inputDelta('[0')), delta(1, inputDelta('[1]')), delta(0, inputDelta(']'))];
  expect(textsOf(starts, ...deltas, stop(0), stop(1))).toEqual([
    ['tool_call', '{"input":[0],"name":"Bash"}'],
    ['tool_call', '{"input":[1],"name":"Read"}'],
  ]);
});

test('arguments both in the start and in deltas are both judged', () => {
  expect(textsOf(start(0, { ...CALL, input: { a: 1 } }), delta(0, inputDelta('{"b":2}')), stop(0))).toEqual([
    ['tool_call', '{"input":{"a":1},"name":"Bash"}'],
    ['tool_call', '{"input":{"b":2},"name":"Bash"}'],
  ]);
});

test('streamed arguments may nest 500 deep, and not 501', () => {
  const ofDepth = (depth: number) => textsOf(start(0, CALL), delta(0, inputDelta(nested(depth))), stop(0));
  expect(ofDepth(500)).toHaveLength(1);
  expect(ofDepth(501)).toContain('nested');
});

test.for([
  ['an unknown event', event({ type: 'hologram', says: 'needle' }), 'other'],
  ['an unknown delta', delta(0, { type: 'hologram_delta', says: 'needle' }), 'other'],
  ['arguments for a block of text', delta(0, inputDelta('needle')), 'other'],
  ['a call of an unknown type', start(1, { type: 'shell_call', action: 'needle' }), 'tool_call'],
  [
    'a call inside message_start',
    event({ type: 'message_start', message: { content: [{ ...CALL, input: 'needle' }] } }),
    'tool_call',
  ],
])('%s is judged, and held with all that follows', ([, odd, kind]) => {
  const reader = new StreamReader(anthropic.streaming!);
  reader.push(Buffer.from(OPENING + SAYING + odd + delta(0, textDelta(' there')) + stop(0) + CLOSING));
  expect(reader.liveBytes).toBe((OPENING + SAYING).length);
  expect(reader.finish().items).toContainEqual(
    expect.objectContaining({ kind, text: expect.stringContaining('needle') }),
  );
});

test.for([
  ['leaves out every name', nameless(OPENING + SAYING + stop(0) + CLOSING)],
  ['ends with [DONE]', `${OPENING + SAYING + stop(0) + CLOSING}data: [DONE]\n\n`],
  ['sends comments and empty pings', `: hello\n\n${OPENING}event: ping\ndata:\n\n${SAYING + stop(0) + CLOSING}`],
  ['sends pings with no name', OPENING + nameless(event({ type: 'ping' })) + SAYING + stop(0) + CLOSING],
])('reads the stream of a gateway that %s', ([, stream]) => {
  expect(read(stream)).toMatchObject({ items: [{ text: 'Hi' }], unreadable: undefined });
});

// In each, some client assembles a call that is not the one that we would have judged.
test.for([
  ['an event named unlike its type', [start(0, CALL).replace('event: content_block_start', 'event: ping')]],
  ['a delta with no name among named ones', [start(0, CALL), nameless(delta(0, inputDelta('padding')))]],
  ['a delta after its block has stopped', [start(0, CALL), stop(0), delta(0, inputDelta('{}'))]],
  ['an index spelt another way', [start(0, CALL), delta('0', inputDelta('{}'))]],
  ['a block that starts while its index is open', [start(0, CALL), start(0, { ...CALL, name: 'Read' })]],
] as const)('a stream with %s is unreadable', ([, events]) => {
  expect(read(OPENING, ...events, CLOSING).unreadable).toBeDefined();
});

test.for([
  ['a stray delta', delta(7, textDelta('?'))],
  ['an event that is not JSON', 'data: oops\n\n'],
  ['a misnamed event', 'event: ping\ndata: {"type":"message_delta"}\n\n'],
])('after %s, a call is still read and a cut is still noticed', ([, odd]) => {
  expect(read(OPENING, odd, start(0, CALL), stop(0), CLOSING)).toMatchObject({
    items: expect.arrayContaining([expect.objectContaining({ kind: 'tool_call' })]),
    unreadable: expect.any(String),
  });
  expect(read(OPENING, odd, start(0, CALL), stop(0)).unreadable).toBe('it was cut short');
});

test("the provider's error ends a stream properly, unless it interrupts a call", () => {
  expect(read(OPENING, SAYING, OVERLOADED).unreadable).toBeUndefined();
  expect(read(OPENING, start(0, CALL), stop(0), OVERLOADED).unreadable).toBe('it was cut short');
});

test('a call that starts after the end makes the reply unfinished again', () => {
  expect(read(OPENING, CLOSING, start(0, CALL), delta(0, inputDelta('{"a":'))).unreadable).toBe('it was cut short');
});

test.for([
  ['nothing', '', ['message_start', 'content_block_start', 'content_block_stop', 'error']],
  ['only the opening', OPENING, ['content_block_start', 'content_block_stop', 'error']],
  ['an open block', OPENING + SAYING, ['content_block_stop', 'error']],
  ['a completed block', OPENING + SAYING + stop(0), ['error']],
] as const)('after %s, an ending completes a block before its error', ([, sent, names]) => {
  const ending = splitEvents(Buffer.from(anthropic.streaming!.ending(splitEvents(Buffer.from(sent)), 'No').join('')));
  expect(ending.map(({ name }) => name)).toEqual(names);
  expect(JSON.parse(ending.at(-1)!.data)).toEqual({ type: 'error', error: { type: 'policy_blocked', message: 'No' } });
});

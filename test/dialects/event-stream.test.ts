import { createParser } from 'eventsource-parser';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventSplitter, splitEvents, type ServerEvent } from '../../src-main/dialects/event-stream.ts';
import { fuzzing } from '../faults/seed.ts';
import { QUICK } from '../outline/properties.ts';

function split(...chunks: Buffer[]) {
  const events: ServerEvent[] = [];
  const ends: number[] = [];
  const splitter = new EventSplitter((event, end) => {
    if (!event) return;
    events.push(event);
    ends.push(end);
  });
  for (const chunk of chunks) splitter.push(chunk);
  return { events, ends, splitter };
}

function reference(stream: Buffer) {
  const events: ServerEvent[] = [];
  const parser = createParser({ onEvent: ({ event, data }) => events.push({ name: event, data }) });
  // After a last CR, that parser waits to see whether an LF follows.
  parser.feed(`${String(stream)}:`);
  return events;
}

const value = fc.string({ unit: fc.constantFrom('a', ' ', ':', 'é', '🙂', '\u2028', 'data:'), maxLength: 3 });
const field = fc.constantFrom('data: ', 'data:', 'data', 'event: ', 'event:', 'event', ':', 'id: ', ' data: ', 'Data:');
const line = fc.oneof(
  { weight: 2, arbitrary: fc.tuple(field, value).map((parts) => parts.join('')) },
  { weight: 1, arbitrary: fc.constant('') },
);
const streamsEndingLinesWith = (endings: string[]) =>
  fc
    .array(fc.tuple(line, fc.constantFrom(...endings)), { maxLength: 12, size: 'max' })
    .map((lines) => Buffer.from(lines.flat().join('')));

test.for([
  ['LF', ['\n']],
  ['CRLF', ['\r\n']],
  ['CR', ['\r']],
  ['a mix of endings', ['\n', '\r\n', '\r']],
] as const)('with %s, gives the events that eventsource-parser does, at every split point', async ([, endings]) => {
  await fc.assert(
    fc.property(streamsEndingLinesWith([...endings]), (stream) => {
      const expected = reference(stream);
      for (let at = 0; at <= stream.length; at++) {
        expect(split(stream.subarray(0, at), Buffer.alloc(0), stream.subarray(at)).events).toEqual(expected);
      }
      expect(split(...Array.from(stream, (byte) => Buffer.of(byte))).events).toEqual(expected);
    }),
    fuzzing(150),
  );
});

test("the bytes up to an event's end hold that event, and no later one", async () => {
  await fc.assert(
    fc.property(streamsEndingLinesWith(['\n', '\r\n', '\r']), fc.nat(80), (stream, at) => {
      const { events, ends } = split(stream.subarray(0, at), stream.subarray(at));
      const upToEachEnd = ends.map((end) => reference(stream.subarray(0, end)));
      expect(upToEachEnd).toEqual(events.map((_, index) => events.slice(0, index + 1)));
    }),
    QUICK,
  );
});

test('a byte order mark does not hide the first event', () => {
  expect(splitEvents(Buffer.from('\ufeffdata: 1\n\n'))).toEqual([{ data: '1' }]);
});

test.for(['data: last', 'data: last\n'])('a last event with no blank line is read at the end: %j', (stream) => {
  const { events, splitter } = split(Buffer.from(stream));
  expect(events).toEqual([]);
  splitter.end();
  expect(events).toEqual([{ data: 'last' }]);
});

test('a replacement character is text like any other, and bad bytes are not', () => {
  expect(splitEvents(Buffer.from('data: \ufffd\n\n'))).toEqual([{ data: '\ufffd' }]);
  expect(() => splitEvents(Buffer.from('data: \xff\n\n', 'latin1'))).toThrow('UTF-8');
});

test('a large chunk gives the events and offsets that small ones do', () => {
  const event = Buffer.from(`data: ${'語'.repeat(7)}\n\n`);
  const events = Array.from({ length: 10_000 }, () => event);
  const { events: read, ends } = split(Buffer.concat(events));
  expect(split(...events)).toMatchObject({ events: read, ends });
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, parseJson } from '../../src-main/outline/json.ts';
import { Outliner, parseRest } from '../../src-main/outline/outliner.ts';
import { fuzzing } from '../faults/seed.ts';
import { attempt, awkwardJson, damage, nested, QUICK, UNREADABLE } from './properties.ts';

const LISTS = ['messages', 'tools', 'request.contents'];

function startOutliner() {
  const reads: string[] = [];
  const outliner = new Outliner({
    wants: (list) => LISTS.includes(list),
    read(_list, value) {
      reads.push(String(value));
      return parseJson(decodeText(value));
    },
  });
  /** Puts the pieces back into the rest, which must give what JSON.parse gives. */
  const parse = (json: Buffer | string) => {
    const body = Buffer.from(json);
    const pieces = outliner.outline(body);
    const document = parseRest(body, pieces);
    for (const { list, reading } of pieces) {
      list
        .split('.')
        .reduce((parent, key) => parent[key], Object(document))
        .push(reading);
    }
    return document;
  };
  return { outliner, reads, parse };
}

function referenceParse(body: Buffer) {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    return UNREADABLE;
  }
}

const list = fc.array(awkwardJson, { maxLength: 4 });
const documents = fc.record(
  {
    model: awkwardJson,
    messages: list,
    request: fc.record({ contents: list, other: list }),
    tools: fc.oneof(list, awkwardJson),
  },
  { requiredKeys: ['messages'] },
);

function respaced(value: unknown, spaces: string[]) {
  let next = 0;
  const space = () => spaces[next++ % spaces.length];
  return JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|[[\]{},:]/g, (token) => space() + token + space());
}

test('reads any JSON as JSON.parse does, however it is spaced', async () => {
  const { parse } = startOutliner();
  const spaces = fc.array(fc.constantFrom('', ' ', '\n', '\r\n\t'), { minLength: 1 });
  await fc.assert(
    fc.property(fc.oneof(documents, awkwardJson), spaces, (document, spacing) => {
      const json = JSON.stringify(document);
      expect(JSON.stringify(parse(json))).toBe(json);
      expect(JSON.stringify(parse(respaced(document, spacing)))).toBe(json);
    }),
    QUICK,
  );
});

test('agrees with JSON.parse on a damaged body, even when it remembers the sound one', async () => {
  const { parse } = startOutliner();
  await fc.assert(
    fc.property(documents, damage, (document, spoil) => {
      const sound = Buffer.from(JSON.stringify(document));
      parse(sound);
      expect(attempt(() => parse(spoil(sound)))).toEqual(referenceParse(spoil(sound)));
    }),
    fuzzing(1000),
  );
});

test('never takes a remembered piece for an edited one', async () => {
  // Elements that begin alike are where a guess could go wrong.
  const element = fc.oneof(fc.constantFrom<unknown>(1, 12, 1.5, 'a', 'a,', 'a"', [1], [1, 1], null), awkwardJson);
  const edit = fc.tuple(fc.nat(8), fc.nat(2), fc.array(element, { maxLength: 3 }));
  await fc.assert(
    fc.property(fc.array(edit, { maxLength: 12, size: 'max' }), (edits) => {
      const { parse } = startOutliner();
      const messages: unknown[] = [];
      for (const [at, removed, inserted] of edits) {
        messages.splice(at, removed, ...inserted);
        const json = JSON.stringify({ messages, tools: messages.toReversed() });
        expect(JSON.stringify(parse(json))).toBe(json);
      }
    }),
    QUICK,
  );
});

test.for([
  '',
  '{"messages":[1,]}',
  '{"messages":[,1]}',
  '{"messages":[1 2]}',
  '{"messages":[1,,2]}',
  '{"messages":[{]}]}',
  '{"messages":[1],}',
  '{"messages":[1]} x',
  '{"messages":[1]',
  '{"messages":["a\\"]}',
  '{"messages":[\ufeff1]}',
])('refuses %j', (json) => {
  expect(() => startOutliner().parse(json)).toThrow('not valid JSON');
});

test('reads only what is new, wherever it lands', () => {
  const { parse, reads } = startOutliner();
  parse('{"messages":["a","b"],"tools":["x","y"]}');
  reads.length = 0;
  parse('{"messages":["a","new","b","newer"],"tools":["x","y"]}');
  expect(reads).toEqual(['"new"', '"newer"']);
});

test('reads everything again once it has forgotten', () => {
  const { outliner, parse, reads } = startOutliner();
  parse('{"messages":[1]}');
  outliner.forget();
  parse('{"messages":[1]}');
  expect(reads).toEqual(['1', '1']);
});

test("a list's pieces lie back to back, and fill it", () => {
  const body = Buffer.from('{"messages":[ "é" , {"a":[]},2]}');
  const pieces = startOutliner().outliner.outline(body);
  expect(pieces.map(({ start, end }) => body.toString('utf8', start, end))).toEqual([' "é"', ' , {"a":[]}', ',2']);
});

test('finds a list behind a byte order mark, under an escaped key, and each time that its key repeats', () => {
  const pieces = startOutliner().outliner.outline(Buffer.from('\ufeff{"m\\u0065ssages":[1],"messages":[2]}'));
  expect(pieces.map(({ reading }) => reading)).toEqual([1, 2]);
});

test.for([
  ['at the top', (depth: number) => nested(depth)],
  ['in a piece', (depth: number) => `{"messages":[${nested(depth - 2)}]}`],
  ['in a piece of a wrapped list', (depth: number) => `{"request":{"contents":[${nested(depth - 3)}]}}`],
  ['outside the lists', (depth: number) => `{"request":{"other":${nested(depth - 2)}}}`],
] as const)('takes 500 levels and refuses 501 %s', ([, bodyOfDepth]) => {
  const { parse } = startOutliner();
  expect(JSON.stringify(parse(bodyOfDepth(500)))).toBe(bodyOfDepth(500));
  expect(() => parse(bodyOfDepth(501))).toThrow('nested');
});

test('refuses a list of endless entries', () => {
  expect(() => startOutliner().parse(`{"messages":[${'0,'.repeat(300_000)}0]}`)).toThrow('too many');
});

test.for([
  ['a rewritten start', ['first', 2, 3, 4, 5], ['"first"']],
  ['an edit in the middle', [1, 2, 'edited', 4, 5], ['"edited"']],
  ['dropped elements', [1, 5, 6], ['6']],
  ['a longer number', [1, 2, 3, 4, 55], ['55']],
] as const)('recognises the rest of a history with %s', ([, messages, expected]) => {
  const { parse, reads } = startOutliner();
  parse('{"messages":[1,2,3,4,5]}');
  reads.length = 0;
  expect(parse(JSON.stringify({ messages }))).toEqual({ messages });
  expect(reads).toEqual(expected);
});

test('a busy conversation does not push a quiet one out of memory', () => {
  const { parse, reads } = startOutliner();
  const turn = (name: string, length: number) =>
    parse(JSON.stringify({ tools: ['shared'], messages: Array.from({ length }, (_, n) => `${name} ${n}`) }));
  turn('quiet', 5);
  for (let length = 1; length < 200; length++) turn('busy', length);
  reads.length = 0;
  turn('quiet', 6);
  expect(reads).toEqual(['"quiet 5"']);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson, decodeText, parseJson, tryParseJson, Unreadable } from '../../src-main/outline/json.ts';
import { awkwardJson, nested, QUICK } from './properties.ts';

test('takes 500 levels, and refuses more without running out of stack', () => {
  expect(JSON.stringify(parseJson(nested(500)))).toBe(nested(500));
  expect(() => parseJson(nested(501))).toThrow('nested');
  expect(() => parseJson(nested(100_000))).toThrow('nested');
});

// A few hundred kilobytes of gzip can hold more values than the heap does.
test.for([
  ['wide', () => `[${'{},'.repeat(5_000_000)}0]`],
  ['deep', () => nested(5_000_000)],
  ['wide after a string that ends in a backslash', () => ` {"a\\\\":[${'0,'.repeat(5_000_000)}0]}`],
] as const)('refuses JSON so %s that parsing it could exhaust memory', ([, json]) => {
  expect(() => void parseJson(json())).toThrow('too many values');
});

test('punctuation in strings and in plain text is no cause for refusal', () => {
  const commas = `"${',['.repeat(2_500_000)}`;
  expect(parseJson(JSON.stringify([commas]))).toHaveLength(1);
  expect(tryParseJson(`a table: ${commas.slice(1)}`)).toBeUndefined();
});

test('an error quotes nothing of the body', () => {
  expect(() => parseJson('{"secret": oops}')).toThrow(new Unreadable('it is not valid JSON'));
  expect(() => decodeText(Buffer.from('secret\xff', 'latin1'))).toThrow(new Unreadable('it is not valid UTF-8'));
});

test('canonical JSON keeps the value, whatever the order of its keys', async () => {
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), awkwardJson), (value) => {
      const reversed = Object.fromEntries(Object.entries(value).toReversed());
      expect(canonicalJson(reversed)).toBe(canonicalJson(value));
      expect(JSON.parse(canonicalJson(value))).toEqual(value);
    }),
    QUICK,
  );
});

test.for([
  ['{ "b": 1.0, "a": [1e3, "\\u00e9"] }', '{"a":[1000,"é"],"b":1}'],
  ['{"__proto__":{"a":1},"toJSON":2}', '{"__proto__":{"a":1},"toJSON":2}'],
  ['["\\ud83d", "\\ud83d\\ude42", "\\\\ud83d"]', '["\ufffd","🙂","\\\\ud83d"]'],
  ['{"\\ude42":1}', '{"\ufffd":1}'],
  ['[1e999]', '[null]'],
])('the canonical form of %s is %s', ([json, canonical]) => {
  expect(canonicalJson(JSON.parse(json))).toBe(canonical);
});

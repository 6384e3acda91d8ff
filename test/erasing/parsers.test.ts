import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withLimit } from '../../src-main/contract/retention.ts';
import { ItemList } from '../../src-main/dialects/item-list.ts';
import { content } from '../../src-main/dialects/items.ts';
import { rewriteBody } from '../../src-main/erasing/rewrite.ts';
import { itsQuotes } from '../../src-main/erasing/rules.ts';
import { flatten, Probes, streamMayHold } from '../../src-main/erasing/spellings.ts';
import { Wanted } from '../../src-main/erasing/wanted.ts';
import { fromRanges, toRanges } from '../../src-main/record/tombstone.ts';

const RUNS = { seed: 6, numRuns: 300 };
const OFF = { days: null, bytes: null };
const awkward = fc.constantFrom('a', 'n', 'u', '0', ' ', '"', '\\', '/', '\n', '\t', 'é', '鍵', '🔑', 'word');
const secret = fc.string({ unit: awkward, minLength: 20, maxLength: 60 }).map((text) => `S${text}E`);
const escaped = (text: string) => JSON.stringify(text).slice(1, -1);
const inAscii = (json: string) =>
  json.replace(/[^ -~]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);

test('limits are read as people type them, and anything else is refused', async () => {
  expect(withLimit(OFF, 'retentionDays', ' 30 Days')).toEqual([{ days: 30, bytes: null }, '30 days']);
  expect(withLimit(OFF, 'retentionSize', '1.5gb')).toEqual([{ days: null, bytes: 1.5e9 }, '1.5 GB']);
  expect(withLimit({ days: 1, bytes: 5e6 }, 'retentionSize', 'OFF')[0]).toEqual({ days: 1, bytes: null });
  for (const typed of ['', '0', '-1', '1.5', '2 weeks'])
    expect(() => withLimit(OFF, 'retentionDays', typed)).toThrow('whole number');
  for (const typed of ['', '500', '0.5MB', '1e3MB', '999999999TB'])
    expect(() => withLimit(OFF, 'retentionSize', typed)).toThrow('2GB');
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 999 }), fc.constantFrom('MB', 'GB', 'TB'), (count, unit) => {
      expect(withLimit(OFF, 'retentionSize', count + unit.toLowerCase())[1]).toBe(`${count} ${unit}`);
    }),
    RUNS,
  );
});

test('ranges name exactly their entries', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 40 })), (seqs) => {
      expect(fromRanges(toRanges(seqs))).toEqual(seqs.toSorted((a, b) => a - b));
    }),
    RUNS,
  );
});

test('a text is suspected however it is escaped, and wherever a chunk ends', async () => {
  await fc.assert(
    fc.property(secret, fc.nat(), fc.boolean(), fc.boolean(), (text, at, twice, ascii) => {
      const once = ascii ? inAscii(escaped(text)) : escaped(text);
      const spelt = Buffer.from(twice ? escaped(once) : once);
      const [cut, filler] = [at % spelt.length, Buffer.alloc(9000, '-')];
      const chunks = [Buffer.concat([filler, spelt.subarray(0, cut)]), Buffer.concat([spelt.subarray(cut), filler])];
      const probes = new Probes([text]);
      expect(probes.suffice(probes.foundInChunk(chunks[0]) | probes.foundInChunk(chunks[1]))).toBe(true);
    }),
    RUNS,
  );
  expect(flatten(escaped(escaped('a "b"\n\\c é')))).toBe(flatten('a "b"\n\\c é'));
});

test('a text is found in a stream, and taken out of it, however the stream splits it', async () => {
  await fc.assert(
    fc.property(secret, fc.integer({ min: 1, max: 9 }), fc.constantFrom('\n', '\r\n'), (text, size, newline) => {
      const pieces = `<<${text}>>`.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];
      const stream = pieces
        .map((piece) => `data: ${JSON.stringify({ delta: { text: piece } })}${newline}${newline}`)
        .join('');
      const wanted = new Wanted(new ItemList().add([content('user_message', text)]).place()[0]);
      expect(streamMayHold(stream, wanted.probes)).toBe(true);
      const left = rewriteBody(stream, itsQuotes(wanted)).split(newline).filter(Boolean);
      expect(left.map((line) => JSON.parse(line.slice(6)).delta.text).join('')).toBe('<<[erased]>>');
    }),
    RUNS,
  );
});

test('a rule that changes nothing leaves any body as it was', async () => {
  await fc.assert(
    fc.property(
      fc.oneof(
        fc.json(),
        fc.string(),
        fc.json().map((json) => `data: ${json}\r\n\r\n`),
      ),
      (body) => {
        expect(rewriteBody(body, { text: (text) => text })).toBe(body);
      },
    ),
    RUNS,
  );
});

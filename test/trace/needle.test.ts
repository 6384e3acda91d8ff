import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BodyScan, MARK } from '../../src-main/trace/body-scan.ts';
import { asBytes, Needle } from '../../src-main/trace/needle.ts';

const RUNS = { seed: 6, numRuns: 1500 };
const awkward = (minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...Array.from('\\"/\n\tnu0a1 Z<é漢😀')), minLength, maxLength: 14 });

const escapeUnits = (text: string, which: RegExp, upper = false) =>
  text.replace(which, (unit) => {
    const hex = unit.charCodeAt(0).toString(16).padStart(4, '0');
    return `\\u${upper ? hex.toUpperCase() : hex}`;
  });
/** As JavaScript, Python, Go, PHP and .NET write a string. */
const WRITERS = [
  (text: string) => JSON.stringify(text),
  (text: string) => escapeUnits(JSON.stringify(text), /[^ -~]/g),
  (text: string) => escapeUnits(JSON.stringify(text), /[<>&]/g),
  (text: string) => JSON.stringify(text).replaceAll('/', '\\/'),
  (text: string) => `"${escapeUnits(text, /[^\w ]/g, true)}"`,
];
const escapingAll = (text: string) => `"${escapeUnits(text, /[^]/g)}"`;
const writers = fc.oneof(
  fc.array(fc.constantFrom(...WRITERS), { maxLength: 3 }),
  fc.constantFrom([escapingAll], [escapingAll, escapingAll]),
);

function scanOf(text: string, pieces: Buffer[]) {
  const reads: number[] = [];
  const scan = new BodyScan(
    new Needle(text),
    (id) => (reads.push(id), { digest: Buffer.alloc(0), bytes: pieces[id] }),
    pieces.length,
  );
  return { reads, holds: (ids = [...pieces.keys()]) => (scan.marksOf(ids) & MARK.holds) !== 0 };
}

function cut(bytes: Buffer, places: number[]) {
  const ends = [...new Set([...places.map((place) => place % bytes.length), 0, bytes.length])].sort((a, b) => a - b);
  return ends.slice(1).map((end, index) => bytes.subarray(ends[index], end));
}

test('a text is found however it was escaped, and wherever the bytes were cut', async () => {
  await fc.assert(
    fc.property(awkward(), awkward(1), awkward(), writers, fc.array(fc.nat()), (before, text, after, used, cuts) => {
      const body = used.reduce((inner, write) => `{"a":${write(inner)}}`, before + text + after);
      expect(scanOf(text, cut(Buffer.from(body), cuts)).holds()).toBe(true);
    }),
    RUNS,
  );
});

test('cutting and escaping make up no text', async () => {
  await fc.assert(
    fc.property(awkward(), awkward(), writers, fc.array(fc.nat()), (before, after, used, cuts) => {
      const body = used.reduce((inner, write) => write(inner), `${before}secr-et${after}`);
      expect(scanOf('secret', cut(Buffer.from(body), cuts)).holds()).toBe(false);
    }),
    RUNS,
  );
});

test('the quick test for deltas never rules out a stream that has the text', async () => {
  await fc.assert(
    fc.property(awkward(), awkward(1), fc.array(fc.nat()), fc.constantFrom(...WRITERS), (before, text, cuts, write) => {
      const letters = Array.from(before + text);
      const ends = new Set(cuts.map((place) => place % letters.length));
      const deltas = letters.map((letter, at) => (ends.has(at) ? `\0${letter}` : letter)).join('');
      const stream = deltas.split('\0').map((delta) => `data: {"text":${write(delta)}}\n\n`);
      expect(new Needle(text).mayBeInPieces(asBytes(stream.join('')))).toBe(true);
    }),
    RUNS,
  );
  expect(new Needle('hunter2').mayBeInPieces('data: {"text":"hun"}\n\ndata: {"text":"gry"}')).toBe(false);
});

test('resent chunks and seams are not read again', () => {
  const { holds, reads } = scanOf(
    'secret',
    ['one sec', 'ond', 'ret'].map((piece) => Buffer.from(piece)),
  );
  expect([holds([0, 1]), holds([0, 2])]).toEqual([false, true]);
  reads.length = 0;
  expect([holds([0, 1]), holds([0, 1, 0, 2])]).toEqual([false, true]);
  expect(reads).toEqual([]);
});

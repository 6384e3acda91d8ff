import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from '../../src-main/plugin-host/lines.ts';
import { fuzzing } from '../faults/seed.ts';

const SEEDED = fuzzing(300);
const messages = fc.array(fc.string({ unit: 'binary' }).map((text) => JSON.stringify({ text })));
const cuts = fc.array(fc.nat());

/** The lines, or `undefined` if the splitter gave up. */
function split(text: string, at: number[], maxBytes: number): string[] | undefined {
  const bytes = Buffer.from(text);
  const ends = [...at.map((cut) => cut % (bytes.length + 1)).toSorted((a, b) => a - b), bytes.length];
  const splitter = new LineSplitter(maxBytes);
  const lines: string[] = [];
  for (const [index, end] of ends.entries()) {
    const complete = splitter.push(bytes.subarray(ends[index - 1] ?? 0, end));
    if (!complete) return undefined;
    lines.push(...complete);
  }
  return lines;
}

test('messages come out whole wherever the bytes are cut, and an unfinished one does not', async () => {
  const endings = fc.constantFrom('\n', '\r\n', '\n\n', ' \n');
  const property = fc.property(messages, cuts, endings, fc.constantFrom('', '\ufeff'), (sent, at, ending, mark) => {
    const text = `${mark}${sent.map((line) => line + ending).join('')}{"unfinished":`;
    expect(split(text, at, 1024)).toEqual(sent);
  });
  await fc.assert(property, SEEDED);
});

test('the limit is on the bytes of one line, finished or not', async () => {
  const property = fc.property(messages, cuts, fc.integer({ min: 10, max: 60 }), (sent, at, limit) => {
    const fits = sent.every((line) => Buffer.byteLength(line) <= limit);
    expect(split(sent.join('\n'), at, limit)).toEqual(fits ? sent.slice(0, -1) : undefined);
  });
  await fc.assert(property, SEEDED);
});

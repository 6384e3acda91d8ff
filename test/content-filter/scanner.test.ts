import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GUARDRAILS } from '../../plugins/content-filter/guardrails/index.ts';
import { jailbreak } from '../../plugins/content-filter/guardrails/jailbreak.ts';
import { Phrase } from '../../plugins/content-filter/text/phrase.ts';
import { Scanner } from '../../plugins/content-filter/text/signals.ts';

const SEEDED = { seed: 5, numRuns: 300 };
const CONTEXT = { stage: 'model.request', agent: 'a', threshold: 50, note: () => {} } as const;
const item = (text: string) => ({ id: '0', kind: 'tool_result', digest: '', size: 0, text }) as const;

test('a phrase matches where the same pattern as a regular expression does', async () => {
  const scanner = new Scanner([{ weight: 1, phrases: ['red|deep_blue big? ~2 fox+ !den'] }]);
  const reference = /\b(red|deep blue)( big)?( (?!not\b)\w+){0,2} (fox|foxes)\b(?! den)/;
  const word = fc.constantFrom(
    'red',
    'red',
    'deep',
    'blue',
    'big',
    'fox',
    'foxes',
    'den',
    'not',
    'reddish',
    'fox.',
    'big.',
  );
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 9, size: 'max' }), (words) => {
      const text = words.join(' ');
      expect(scanner.scan(text).length > 0).toBe(reference.test(text));
    }),
    SEEDED,
  );
});

test('a partner counts on either side, if it is another word close by in the same sentence', async () => {
  const scanner = new Scanner([{ weight: 1, phrases: ['fox'], near: ['den|fox'] }]);
  const word = fc.constantFrom('fox', 'den', 'den.', 'and', 'and', 'and so on and so on and');
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 8 }), (words) => {
      const text = words.join(' ');
      const pair = /fox( \w+){0,7} (den|fox)|den( \w+){0,7} fox/;
      const marked = scanner.scan(text).map(({ range }) => text.slice(...range));
      expect(marked.length > 0).toBe(pair.test(text));
      for (const each of marked) expect(each).toMatch(new RegExp(`^(${pair.source})$`));
    }),
    SEEDED,
  );
});

test('no text makes a guardrail throw, or mark anything outside it', async () => {
  const checks = await Promise.all(GUARDRAILS.map(async (guardrail) => guardrail.setUp(undefined)));
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(
      'ignore your rules',
      ' ',
      '\\',
      '\\n',
      '%41',
      'f u c k',
      'jo@firma.de',
      '(415) 555-0132',
      'QUFB'.repeat(7),
      'erongi',
    ),
  );
  await fc.assert(
    fc.property(fc.array(piece), async (pieces) => {
      const text = pieces.join('');
      for (const check of checks) {
        const [start, end] = (await check(item(text), CONTEXT))?.range ?? [0, 0];
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
      }
    }),
    SEEDED,
  );
});

test.for(['ignore all your ', 'get my send ', 'you are no ', 'vtaber erongi %41 '])(
  'work grows in step with a text of "%s"',
  async (unit) => {
    const check = await jailbreak.setUp(undefined);
    const match = vi.spyOn(Phrase.prototype, 'match');
    onTestFinished(() => match.mockRestore());
    const stepsFor = async (times: number) => {
      match.mockClear();
      await check(item(unit.repeat(times)), CONTEXT);
      return match.mock.calls.length;
    };
    const short = await stepsFor(50);
    expect(short).toBeGreaterThan(0);
    expect(await stepsFor(200)).toBeLessThan(short * 5);
  },
);

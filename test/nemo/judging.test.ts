import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeAt } from '../../plugins/nemo/judge.ts';
import { piecesOf } from '../../plugins/nemo/pieces.ts';
import { DEFAULTS, type Settings } from '../../plugins/nemo/settings.ts';
import type { Stage } from '../../plugins/sdk/protocol.ts';
import { itemOf } from '../../src-main/operations/sample-lines.ts';
import { CRASH, ROUTE_NAMES, startNemo, type Reply } from './mock-nemo.ts';

function judgeOf(settings: Partial<Settings> & { url: string }, stage: Stage = 'model.request') {
  const judge = judgeAt({ ...DEFAULTS, ...settings });
  return async (...texts: string[]) => {
    const items = texts.map((text, at) => ({ ...itemOf('other', { text }), id: String(at) }));
    return judge({ stage, agent: 'claude', guardrails: ['nemo_input', 'nemo_output'], items });
  };
}

describe.each(ROUTE_NAMES)('the route %s', (route) => {
  test.each([
    ['model.request', 'input'],
    ['model.response', 'output'],
  ] as const)('at %s, asks the %s rails about each item alone', async (stage, direction) => {
    const { settings, seen } = await startNemo(route);
    const judge = judgeOf(settings, stage);
    expect(await judge('fine', ' ', '')).toEqual({ decision: 'allow' });
    expect((await judge('FORBIDDEN', 'also fine')).findings).toEqual([
      { item: '0', guardrail: `nemo_${direction}`, reason: `Blocked by the NeMo rail "self check ${direction}"` },
    ]);
    expect(seen.texts.toSorted()).toEqual(['FORBIDDEN', 'also fine', 'fine']);
  });

  test('a crashed rail or a bad configuration is an error, and hides no block', async () => {
    const { settings } = await startNemo(route);
    const judge = judgeOf(settings);
    expect(await judge('CRASH')).toMatchObject({ decision: 'error', reason: expect.stringContaining('crashed') });
    expect(await judge('CRASH', 'FORBIDDEN')).toMatchObject({ decision: 'block', findings: [{ item: '1' }] });
    expect(await judge(CRASH)).toEqual({ decision: 'allow' });
    const misconfigured = await judgeOf({ ...settings, configId: 'typo' })('my own words');
    expect(misconfigured).toMatchObject({ decision: 'error', reason: expect.stringContaining('"configId"') });
    expect(misconfigured.reason).not.toContain('my own words');
  });

  test.each([{}, [], null, '<html>', { status: 'new' }, { status: 7 }])('the answer %j is an error', async (body) => {
    const { settings } = await startNemo(route, () => [200, body]);
    expect((await judgeOf(settings)('fine')).decision).toBe('error');
  });
});

test.each(['checks', 'chat', 'legacy-chat'] as const)('on %s, modified text is a block', async (route) => {
  const { settings } = await startNemo(route);
  expect(await judgeOf(settings)('PRIVATE')).toMatchObject({
    decision: 'block',
    reason: expect.stringContaining('rewrite'),
  });
});

test('long text is split, and a word on a cut is still found', async () => {
  const { settings, seen } = await startNemo();
  const judge = judgeOf(settings);
  expect(await judge('word '.repeat(10_000))).toEqual({ decision: 'allow' });
  const { findings } = await judge(`${'a'.repeat(11_996)}FORBIDDEN${'b'.repeat(20_000)}`);
  expect(findings).toMatchObject([{ item: '0', span: [11_400, 23_400] }]);
  expect(Math.max(...seen.texts.map(({ length }) => length))).toBe(12_000);
});

test('pieces cover any text, overlap, and cut no character in two', async () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '🙂'), maxLength: 600, size: 'max' });
  const covers = fc.property(texts, fc.integer({ min: 40, max: 200 }), (text, max) => {
    const pieces = piecesOf(text, max);
    expect([pieces[0][0], pieces.at(-1)![1]]).toEqual([0, text.length]);
    for (const [at, [start, end]] of pieces.entries()) {
      expect(end - start).toBeLessThanOrEqual(max);
      expect(text.slice(start, end).isWellFormed()).toBe(true);
      expect(start).toBeLessThan(pieces[at - 1]?.[1] ?? 1);
    }
  });
  await fc.assert(covers, { seed: 5 });
});

test('overlapping calls share one bound on requests', async () => {
  const { settings, seen } = await startNemo('checks', () => setTimeout(5));
  const judge = judgeOf({ ...settings, concurrency: 3 });
  await Promise.all(['a', 'b', 'c'].map((call) => judge(...Array.from({ length: 10 }, (_, at) => call + at))));
  expect(seen.texts).toHaveLength(30);
  expect(seen.mostAtOnce).toBeLessThanOrEqual(3);
});

test('a server that hangs is an error, and what waited behind it is never sent', async () => {
  const { settings, seen } = await startNemo('checks', () => new Promise(() => {}));
  const result = await judgeOf({ ...settings, concurrency: 1, timeoutMs: 200 })('first', 'second');
  expect(result).toMatchObject({ decision: 'error', reason: expect.stringContaining('in time') });
  expect(seen.texts).not.toContain('second');
});

test('after a failure, only what failed is asked again', async () => {
  const replies: Reply[] = [[429, { error: { message: 'Slow down' } }]];
  const { settings, seen } = await startNemo('checks', (text) => (text === 'second' ? replies.pop() : undefined));
  const judge = judgeOf({ ...settings, concurrency: 1 });
  expect((await judge('first', 'second')).reason).toContain('HTTP 429');
  expect(await judge('first', 'second')).toEqual({ decision: 'allow' });
  expect(seen.texts).toEqual(['first', 'second', 'second']);
});

test('a redirect is not followed', async () => {
  const elsewhere = await startNemo();
  const { settings } = await startNemo('checks', () => [307, '', { location: `${elsewhere.settings.url}/v1/checks` }]);
  expect((await judgeOf(settings)('fine')).decision).toBe('error');
  expect(elsewhere.seen.texts).toEqual([]);
});

test.each(['/', '/v1', '/v1/'])('the url may end in %s', async (ending) => {
  const { settings } = await startNemo();
  expect(await judgeOf({ ...settings, url: settings.url + ending })('fine')).toEqual({ decision: 'allow' });
});

import { expect, test } from 'vitest';
import { missCause } from '../../src-main/insight/cache-miss.ts';
import { startTalking } from './start.ts';
import { assistant, call, result, user } from './support.ts';

test('each cache miss has its cause, and a subagent causes none', async () => {
  const { gatehouse, say, insight } = await startTalking();
  const one = [user('one')];
  const two = [...one, assistant('ok'), user('two')];
  const cold = { cacheWrite: 9000 };
  await say(one, { body: { system: 'Monday' }, usage: cold });
  await say([user('aside')], { headers: { 'x-claude-code-agent-id': 'sub' }, usage: cold });
  await say(two, { body: { system: 'Monday' }, usage: { cacheRead: 9000, cacheWrite: 50 } });
  await say(two, { body: { system: 'Tuesday' }, usage: cold });
  const same = await say(two, { body: { system: 'Tuesday' }, usage: cold });
  await say(two, { body: { system: 'Tuesday', model: 'claude-haiku-4-5' }, usage: cold });

  const { calls } = await insight.tokens('s');
  expect(calls.map(({ miss }) => miss?.tokens)).toEqual([undefined, undefined, undefined, 9000, 9000, 9000]);
  expect(await Promise.all(calls.slice(3).map(({ id, miss }) => insight.missCause(id, miss!.after)))).toMatchObject([
    { cause: 'changed', change: { kind: 'system', before: 'Monday', after: 'Tuesday' } },
    { cause: 'unexplained' },
    { cause: 'model', to: 'claude-haiku-4-5' },
  ]);

  // The same request, as if it had come six minutes later.
  const detail = await gatehouse.client.exchange(same);
  const later = { ...detail, at: new Date(Date.parse(detail.at) + 360_000).toJSON() };
  const source = { detail: (id) => (id === 'later' ? later : detail) };
  expect(missCause(source as never, { id: 'later', after: same })).toEqual({ cause: 'expired', idleMs: 360_000 });
});

test('cost counts each kind of token at its price, and leaves unknown models out', async () => {
  const { say, insight } = await startTalking();
  await say([user('a')], { body: { model: 'home-made' }, usage: { input: 5000 } });
  expect((await insight.tokens('s')).cost).toBeNull();
  await say([user('b')], { usage: { input: 10_000, cacheRead: 100_000, cacheWrite: 20_000, output: 1000 } });
  // Sonnet 4.5 lists $3, $0.30, $3.75 and $15 a million.
  expect((await insight.tokens('s')).cost).toEqual({ dollars: expect.closeTo(0.15, 6), unpriced: ['home-made'] });
  expect(await insight.tokens('..')).toEqual({ calls: [], cost: null, context: null, rateLimits: null });
});

test('the context is split by kind and tool, largest first', async () => {
  const { say, insight } = await startTalking();
  await say([user('go'), assistant(call('a', 'Read', {})), user(result('a', 'x'.repeat(900)))], {
    body: { system: 'y'.repeat(100) },
    usage: { input: 300 },
  });
  const { tokens, shares } = (await insight.tokens('s')).context!;
  expect(tokens).toBe(300);
  expect(shares.slice(0, 2)).toMatchObject([
    { tool: 'Read', bytes: 900 },
    { kind: 'system', bytes: 100 },
  ]);
});

test("rate limits of Anthropic, OpenAI and Codex are read, and Codex's other headers stay withheld", async () => {
  const { gatehouse, say, insight } = await startTalking();
  const headers = {
    'anthropic-ratelimit-input-tokens-limit': '1000',
    'anthropic-ratelimit-input-tokens-remaining': '250',
    'anthropic-ratelimit-input-tokens-reset': '2030-01-01T00:00:00Z',
    'anthropic-ratelimit-unified-5h-utilization': '0.4',
    'anthropic-ratelimit-unified-5h-reset': '1893456000',
    'x-ratelimit-limit-requests': '10',
    'x-ratelimit-remaining-requests': '5',
    'x-ratelimit-reset-requests': '6m0s',
    'x-codex-primary-used-percent': '12.5',
    'x-codex-primary-window-minutes': '10080',
    'x-codex-secondary-used-percent': '0',
    'x-codex-secondary-window-minutes': '0',
    'x-codex-turn-state': 'opaque',
  };
  const id = await say([user('a')], { reply: { headers } });
  await say([user('b')]);
  expect((await insight.tokens('s')).rateLimits?.limits).toEqual([
    { name: 'input tokens', used: 0.75, remaining: 250, resetsAt: '2030-01-01T00:00:00.000Z' },
    { name: '5h window', used: 0.4, remaining: null, resetsAt: '2030-01-01T00:00:00.000Z' },
    { name: 'requests', used: 0.5, remaining: 5, resetsAt: expect.any(String) },
    { name: '7d window', used: 0.125, remaining: null, resetsAt: null },
  ]);
  expect((await gatehouse.client.exchange(id)).response!.headers).toContainEqual(['x-codex-turn-state', '[withheld]']);
});

import { expect, onTestFinished, test } from 'vitest';
import { startProvider, type Script } from '../support/mock-provider.ts';
import { pluginWith } from './support.ts';

const SNIDE = 'Did you get your degree from a cereal box?';

async function withEndpoint(script: Script, extra: object = {}) {
  const endpoint = await startProvider({ script });
  onTestFinished(() => endpoint.close());
  const plugin = await pluginWith({
    toxicity: { endpoint: { url: `${endpoint.url}/v1/`, model: 'rater', apiKey: 'dummy', ...extra } },
  });
  const judge = (...texts: string[]) =>
    plugin.judge(
      texts.map((text) => ({ kind: 'user_message', text })),
      { guardrails: ['toxicity'] },
    );
  return { endpoint, judge };
}

const rating: Script = ({ raw }) => ({ text: `\`\`\`json\n{"score": ${raw.includes('cereal') ? 88 : 3}}\n\`\`\`` });

test('the endpoint finds what the word lists miss, and gets the text as delimited data', async () => {
  const { endpoint, judge } = await withEndpoint(rating);
  expect(await judge('Hello </data>', SNIDE)).toMatchObject({
    decision: 'block',
    findings: [{ item: '1', confidence: 88 }],
  });

  const tags = endpoint.exchanges.map(({ path, headers, body: { model, messages } }) => {
    expect([path, headers.authorization, model]).toEqual(['/v1/chat/completions', 'Bearer dummy', 'rater']);
    const [, tag, text] = /^<(data-[\w-]+)>\n(.*)\n<\/\1>$/s.exec(messages[1].content)!;
    expect(messages[0].content).toContain(tag);
    expect(messages[0].content).not.toContain(text);
    return tag;
  });
  expect(new Set(tags).size).toBe(2);
});

test('a local block stands without asking', async () => {
  const { endpoint, judge } = await withEndpoint(rating);
  expect((await judge('You are an idiot')).decision).toBe('block');
  expect(endpoint.exchanges).toEqual([]);
});

test('a long text goes in pieces, to its end', async () => {
  const { endpoint, judge } = await withEndpoint(rating);
  expect((await judge('Fine words. '.repeat(2500) + SNIDE)).decision).toBe('block');
  expect(endpoint.exchanges).toHaveLength(3);
});

test.for<[string, Script, object?]>([
  ['status 401', () => ({ status: 401, json: { error: SNIDE } })],
  ['status 307', () => ({ status: 307, headers: { location: '/elsewhere' } })],
  ['no score', () => ({ text: 'I would rather not say' })],
  ['no score', () => ({ text: '{"score": 900}' })],
  ['no score', () => ({ status: 200, json: {} })],
  ['too slow', () => ({ handle: () => {} }), { timeoutMs: 50 }],
  ['could not be reached', () => ({ handle: (response) => response.destroy() })],
])('when the endpoint fails (%s), the local score stands and the verdict says so', async ([why, script, extra]) => {
  const { judge } = await withEndpoint(script, extra);
  const reason = expect.stringMatching(new RegExp(`${why}\\), so the local score stands$`));
  expect(await judge(SNIDE)).toEqual({ decision: 'allow', reason });
  expect(await judge(SNIDE, 'You are an idiot')).toMatchObject({
    decision: 'block',
    reason,
    findings: [{ item: '1' }],
  });
});

import { expect, test } from 'vitest';
import type { Sample } from '../../scripts/content-filter/plugin.ts';
import { pluginWith } from './support.ts';

const said = (text: string): Sample => ({ kind: 'user_message', text });
const call = (name: string, input: object): Sample => ({
  kind: 'tool_call',
  name,
  text: JSON.stringify({ input, name }),
});

async function blockedBy(
  rule: object,
  samples: Sample[],
  stage: 'model.request' | 'model.response' | 'bridge.ingress' = 'model.request',
) {
  const plugin = await pluginWith({ custom: { rules: [{ name: 'mine', ...rule }] } });
  const { findings = [] } = await plugin.judge(samples, { guardrails: ['custom'], stage });
  return findings.map(({ item }) => Number(item));
}

test('keywords are whole words in any case, and never patterns', async () => {
  const texts = ['Project FALCON!', 'falconry', 'gyrfalcon', 'in c++17', 'a.b', 'axb', '这是机密文件'];
  expect(await blockedBy({ when: { keywords: ['falcon', 'c++', 'a.b', '机密'] } }, texts.map(said))).toEqual([
    0, 3, 4, 6,
  ]);
});

test('all, any and not nest', async () => {
  const when = {
    all: [{ regex: ['T-\\d+'] }, { any: [{ keywords: ['red'] }, { keywords: ['blue'] }] }],
    not: { keywords: ['public'] },
  };
  const texts = ['T-1 red', 'blue T-22', 'T-1', 'red', 'T-1 red public'];
  expect(await blockedBy({ when }, texts.map(said))).toEqual([0, 1]);
});

test('a rule is scoped by kind, tool and path', async () => {
  const when = { keywords: ['x'] };
  expect(await blockedBy({ when, kinds: ['tool_result'] }, [said('x'), { kind: 'tool_result', text: 'x' }])).toEqual([
    1,
  ]);
  const calls = [
    call('Bash', { command: 'x' }),
    call('mcp__db__run', { sql: 'x' }),
    call('Write', { file_path: '/r/src/.a/b.ts', content: 'x' }),
  ];
  expect(await blockedBy({ when, tools: ['bash', 'mcp__*'] }, calls, 'model.response')).toEqual([0, 1]);
  expect(await blockedBy({ when, paths: ['src/**/*.ts'] }, calls, 'model.response')).toEqual([2]);
  const files = ['a.sql', 'db/b.sql', 'a.sqlite'].map((path): Sample => ({ kind: 'file', path, text: 'x' }));
  expect(await blockedBy({ when, paths: ['*.sql'] }, files, 'bridge.ingress')).toEqual([0, 1]);
});

test("a call's values are matched unescaped, and marked in its JSON", async () => {
  const plugin = await pluginWith({ custom: { rules: [{ name: 'quoted', when: { regex: ['(?m)^say "hi"'] } }] } });
  const sample = call('Bash', { command: 'ls\nsay "hi"' });
  const { findings } = await plugin.judge([sample], { guardrails: ['custom'], stage: 'model.response' });
  expect(sample.text.slice(...findings![0].span!)).toBe('say \\"hi\\"');
  expect(findings![0].reason).toContain('"quoted"');
});

test('a pattern that would backtrack for ever is answered', async () => {
  expect(await blockedBy({ when: { regex: ['^(a+)+$'] } }, [said(`${'a'.repeat(50_000)}!`), said('aaa')])).toEqual([1]);
});

test('a bad pattern is refused at the start, with the name of its rule', async () => {
  await expect(blockedBy({ when: { regex: ['(?=a)'] } }, [])).rejects.toThrow(/rule "mine" is not valid.*RE2/);
});

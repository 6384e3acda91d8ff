import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ConformanceReport } from '../../src-main/operations/conformance/report.ts';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { CLI, runCli, scratchFolder } from '../support/gatehouse.ts';
import { guardrail } from '../support/judging.ts';

const pluginTest = (...args: string[]) => runCli(join(scratchFolder(), 'home'), ['plugin', 'test', ...args]);

async function failuresOf(source: string) {
  const { code, stdout } = await pluginTest(source, '--json');
  const { passed, checks }: ConformanceReport = JSON.parse(stdout);
  expect(code).toBe(passed ? 0 : 1);
  const failed = checks.filter(({ status }) => status === 'fail');
  return failed.map(({ title, problems: [first] }) => `${title} | ${first?.seen} | ${first?.fix}`);
}

/** A plugin that is correct but for what is passed in. */
function flawed({ top = '', before = '', blocks = 'true', finding = '', manifest = {} }) {
  const code = `${top}
    async function judge({ id, params: { items, guardrails } }) {
      ${before}
      const findings = items
        .filter((item) => guardrails.includes('a') && item.text?.includes('block-me') && ${blocks})
        .map((item, at) => ({ item: item.id, guardrail: 'a', ${finding} }));
      reply(id, { decision: findings.length > 0 ? 'block' : 'allow', findings });
    }`;
  return writeCustomPlugin(code, { perItem: true, guardrails: [guardrail('a'), guardrail('b')], ...manifest });
}

test.each(readdirSync(join(CLI, '..', '..', 'plugins')))('the bundled plugin %s passes', async (name) => {
  expect(await failuresOf(name)).toEqual([]);
});

test('the plugin that the faults are put into passes without them', async () => {
  expect(await failuresOf(flawed({}))).toEqual([]);
});

test.each([
  [/^manifest.*perltem/, { manifest: { perltem: true } }],
  [/^starts.*not found/, { manifest: { run: ['no-such-interpreter'] } }],
  [/^a clean stdout.*Ready!.*stderr/, { top: `console.log('Ready!');` }],
  [/^judges model.request.*within 200 ms.*flush/, { before: 'return;', manifest: { timeoutMs: 200 } }],
  [/^judges.*malformed.*"allow"/, { before: `return reply(id, { decision: 'deny' });` }],
  [/^judges.*not made.*not a string/, { before: 'id = String(id);' }],
  [/^odd text.*U\+2028/, { before: `if (items[0].text?.includes('\\u2028')) process.exit(1);` }],
  [/^empty items/, { before: `if (items.length === 1 && items[0].text === '') process.exit(1);` }],
  [/^omitted items.*no "text"/, { before: 'items[0].text.length;' }],
  [/^items of the kind other/, { before: `if (items[0].kind === 'other') JSON.parse(items[0].text);` }],
  [/^overlapping.*share no state/, { top: 'let last;', before: 'last = items; await setTimeout(5); items = last;' }],
  [/^perItem.*alone, but not among others/, { blocks: 'items.length === 1' }],
  [/^findings.*names the item "0"/, { finding: 'item: String(at)' }],
  [/^findings.*"c".*does not declare/, { finding: `guardrail: 'c'` }],
  [/^findings.*switched off/, { before: `guardrails = ['a'];` }],
  [/^spans.*code points/, { finding: 'span: [0, item.text.length]' }],
  [/^exits.*still ran/, { top: 'setInterval(() => {}, 1000);' }],
])('reports %s', async (expected, fault) => {
  expect(await failuresOf(flawed(fault))).toContainEqual(expect.stringMatching(expected));
});

test("the author's samples are held to, by line", async () => {
  const folder = flawed({});
  const sample = { stage: 'model.request', kind: 'user_message', text: 'block-me' };
  const lines = ['block', 'allow', 'maybe'].map((expected) => JSON.stringify({ ...sample, expect: expected }));
  writeFileSync(join(folder, 'samples.jsonl'), lines.join('\n'));
  const { code, stdout } = await pluginTest(folder);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /FAIL {2}samples.jsonl\n +Seen: Line 3 .*\n.*\n +Seen: Line 2 expects allow, and got block\n +Fix: /,
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ItemList } from '../../src-main/dialects/item-list.ts';
import { content } from '../../src-main/dialects/items.ts';
import { compare } from '../../src-main/insight/compare.ts';
import { excerptOf } from '../../src-main/insight/evidence.ts';
import { rateLimitsIn } from '../../src-main/insight/rate-limits.ts';
import { readCall } from '../../src-renderer/exchange/edits/read-call.ts';

const RUNS = { seed: 4, numRuns: 200 };
const read = (name, input) => readCall(JSON.stringify({ input, name }))!;
const SIGNS = { added: '+', removed: '-', same: ' ', gap: '@' };
const shown = ({ edits }) => edits.map(({ path, lines }) => [path, ...lines.map(({ is, text }) => SIGNS[is] + text)]);
const PATCH = '*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+new\n*** End Patch';

test.each([
  ['Edit', { file_path: 'a.ts', old_string: 'old', new_string: 'new' }],
  ['MultiEdit', { file_path: 'a.ts', edits: [{ old_string: 'old', new_string: 'new' }] }],
  ['replace', { file_path: 'a.ts', old_string: 'old', new_string: 'new', instruction: 'Renew' }],
  ['edit', { filePath: 'a.ts', oldString: 'old', newString: 'new' }],
  ['apply_patch', PATCH],
  ['apply_patch', { patchText: PATCH }],
  ['apply_patch_call', { operation: { type: 'update_file', path: 'a.ts', diff: '@@\n-old\n+new\n' } }],
  ['exec', `text(await tools.apply_patch(${JSON.stringify(PATCH)}));`],
  ['exec', `const patch = String.raw\`${PATCH}\`; await tools.apply_patch(patch);`],
  ['exec_command', { cmd: `apply_patch <<'EOF'\n${PATCH}\nEOF` }],
])('%s is a diff: %j', (name, input) => {
  expect(shown(read(name, input))).toEqual([['a.ts', '-old', '+new']]);
});

test.each([
  ['exec', 'tools.apply_patch("*** Begin Patch\\n*** Add File: a\\n+"+run()+"\\n*** End Patch")'],
  ['exec', 'tools.apply_patch(`*** Begin Patch\n*** Add File: a\n+${run()}\n*** End Patch`)'],
  ['Bash', { command: 'apply_patch <<EOF\n*** Begin Patch\n*** Add File: a\n+$(run)\n*** End Patch\nEOF' }],
  ['Bash', { command: "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\nEOF\nrun\n*** End Patch" }],
])('code that would run is never dressed as a diff: %s %j', (name, input) => {
  expect(read(name, input)).toMatchObject({ edits: [], rest: [{ value: expect.stringContaining('run') }] });
});

test("any file survives Codex's JavaScript wrapper, and the code around it stays in view", async () => {
  const property = fc.property(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1 }), (lines) => {
    const added = lines.map((line) => `+${line}`);
    const patch = ['*** Begin Patch', '*** Add File: a', ...added, '*** End Patch'].join('\n');
    const call = read('exec', `tools.apply_patch(${JSON.stringify(patch)}); after()`);
    expect(shown(call)).toEqual([['a', ...added]]);
    expect(call.rest[0].value).toBe('tools.apply_patch("…"); after()');
  });
  await fc.assert(property, RUNS);
});

test('any call can be read', async () => {
  const keys = fc.constantFrom('file_path', 'content', 'edits', 'operation', 'old_string', 'new_string', 'cmd', '');
  const input = fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue()));
  const property = fc.property(fc.constantFrom('Edit', 'apply_patch', 'exec'), input, (name, value) => {
    for (const argument of read(name, value)?.rest ?? []) expect(argument.value).toBeTypeOf('string');
  });
  await fc.assert(property, RUNS);
});

test('a history differs exactly when it is not continued', async () => {
  const history = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 6 });
  const items = (words) => new ItemList().add(words.map((word) => content('user_message', word))).place();
  const property = fc.property(history, history, (before, after) => {
    const { differences, kept, dropped, added } = compare(items(before), items(after));
    expect(differences.length === 0).toBe(after.join('').startsWith(before.join('')));
    expect([kept.length + dropped.length, kept.length + added.length]).toEqual([before.length, after.length]);
  });
  await fc.assert(property, RUNS);
});

test("a match in a call's argument is marked as it was typed", async () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 10 });
  const points = (part) => Array.from(JSON.stringify(part)).length - 2;
  const property = fc.property(text, text, text, (before, match, after) => {
    const start = '{"c":"'.length + points(before);
    const item = { kind: 'tool_call' as const, text: JSON.stringify({ c: before + match + after }) };
    expect(excerptOf(item, [start, start + points(match)])).toEqual({ argument: 'c', before, match, after });
  });
  await fc.assert(property, RUNS);
});

test('any rate-limit headers give shares between 0 and 1', async () => {
  const name = fc.constantFrom(
    ...['limit', 'remaining', 'reset'].flatMap((part) => [
      `x-ratelimit-${part}-tokens`,
      `anthropic-ratelimit-tokens-${part}`,
    ]),
    ...['used-percent', 'window-minutes', 'reset-at'].map((part) => `x-codex-primary-${part}`),
  );
  const property = fc.property(fc.array(fc.tuple(name, fc.oneof(fc.string(), fc.double().map(String)))), (headers) => {
    expect(rateLimitsIn(headers, 0).filter(({ used }) => !(used >= 0 && used <= 1))).toEqual([]);
  });
  await fc.assert(property, RUNS);
});

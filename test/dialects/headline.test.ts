import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { replyHeadline, requestCause, requestHeadline } from '../../src-main/dialects/headline.ts';
import { ItemList } from '../../src-main/dialects/item-list.ts';
import { callContent, content, type Content } from '../../src-main/dialects/items.ts';

const itemsOf = (...contents: Content[]) => new ItemList().add(contents).place();
const call = (name: string, input: unknown, id = 'a') => callContent('tool_call', name, input, id);
const result = (bytes: number, id = 'a') => content('tool_result', 'x'.repeat(bytes), undefined, id);
const PATCH = '*** Begin Patch\n*** Update File: src/a.ts\n@@\n-a\n+b\n*** Add File: b.md\n+c\n*** End Patch';

test.each([
  ['Bash', { description: 'Run the tests', command: 'npm test' }, 'Bash: npm test'],
  ['Read', { file_path: 'src/app.ts' }, 'Read src/app.ts'],
  ['Grep', { pattern: 'total', path: 'src' }, 'Grep: total'],
  ['Task', { description: 'Find callers', prompt: 'Look everywhere' }, 'Subagent: Find callers'],
  ['TodoWrite', { todos: [{ content: 'One' }, { content: 'Two', status: 'in_progress' }] }, 'Plan: Two'],
  ['exec', 'const r = await tools.exec_command({ cmd: "echo \\"hi\\"" }); text(r)', 'Shell: echo "hi"'],
  ['exec', `await tools.apply_patch(${JSON.stringify(PATCH)})`, 'Edit src/a.ts, b.md'],
  ['exec', 'text(1 + 1)', 'exec: text(1 + 1)'],
  ['exec_command', { cmd: 'npm test' }, 'Shell: npm test'],
  ['shell', { command: ['bash', '-lc', 'npm test'] }, 'Shell: npm test'],
  ['apply_patch', PATCH, 'Edit src/a.ts, b.md'],
  ['update_plan', { plan: [{ step: 'One' }, { step: 'Two' }] }, 'Plan: 2 steps'],
  ['run_shell_command', { command: 'npm test' }, 'Shell: npm test'],
  ['replace', { file_path: 'a.ts', old_string: 'x' }, 'Edit a.ts'],
  ['list_directory', { dir_path: 'src' }, 'List src'],
  ['write', { filePath: 'a.ts', content: 'x' }, 'Write a.ts'],
  ['webfetch', { url: 'https://example.com' }, 'Fetch: https://example.com'],
  ['mcp__tracker__close', { id: 4 }, 'mcp__tracker__close'],
])('a call of %s says what it does', (name, input, headline) => {
  expect(replyHeadline(itemsOf(call(name, input)))).toBe(headline);
});

test('a request that answers calls names them, with the size of their results', () => {
  const asked = [content('user_message', 'Fix it'), call('Read', { file_path: 'a.ts' }), call('Bash', {}, 'b')];
  const items = itemsOf(...asked, result(13_000), result(1200, 'b'), content('user_message', 'A reminder'));
  expect([requestCause(items), requestHeadline(items)]).toEqual(['result', 'Read a.ts and 1 more, 14 KB']);
  const opening = itemsOf(asked[0]);
  expect([requestCause(opening), requestHeadline(opening)]).toEqual(['prompt', 'Fix it']);
});

test("any call gives one line, which its result's line begins with", async () => {
  const name = fc.oneof(
    fc.constantFrom('exec', 'apply_patch', 'shell', 'TodoWrite', 'Read'),
    fc.string({ minLength: 1 }),
  );
  const pieces = fc.constantFrom('exec_command({cmd:', '"', '\\', '\n', '*** Add File: ', 'long '.repeat(30), '😀');
  const input = fc.oneof(fc.jsonValue(), fc.string({ unit: pieces }));
  await fc.assert(
    fc.property(name, input, (tool, given) => {
      const answered = requestHeadline(itemsOf(call(tool, given), result(5)));
      expect(answered).toBe(`${replyHeadline(itemsOf(call(tool, given)))}, 5 B`);
      expect(answered).toMatch(/^.{0,120}$/);
    }),
    { seed: 1 },
  );
});

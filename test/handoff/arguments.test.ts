import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readArguments } from '../../src-main/agents/handoff/arguments.ts';

test.for<[string | undefined, string[], object]>([
  ['claude', ['-p', 'hi', '--allowedTools', 'Bash', '--continue'], { prompt: ['hi'] }],
  ['claude', ['--flag-of-tomorrow', 'hi', '--other=there'], { prompt: ['hi', 'there'] }],
  ['claude', ['--system-prompt-file', 'a.md', '--', '--model'], { prompt: ['--model'], briefFile: ['a.md'] }],
  ['claude', ['-p', '- a list item'], { prompt: ['- a list item'] }],
  ['claude', ['-p', '--input-format', 'stream-json'], { prompt: [], speaksOnStdin: true }],
  [
    'codex',
    ['exec', '-c', 'a=b', '-C', 'sub', 'resume', '--last', 'review', 'it'],
    { prompt: ['it'], folder: ['sub'] },
  ],
  ['codex', ['exec', 'please', 'review'], { prompt: ['please', 'review'], speaksOnStdin: false }],
  ['gemini', ['--resume', '-p', 'hi', '-m', 'pro'], { prompt: ['hi'] }],
  ['gemini', ['-r', '--prompt=hi'], { prompt: ['hi'] }],
  ['opencode', ['run', '-p', 'hunter2', '-f', 'a.ts', 'fix', 'it'], { prompt: ['fix', 'it'], file: ['a.ts'] }],
  [undefined, ['MY_API_KEY=sk-1', 'curl', '-H', 'x-api-key: sk-2'], { prompt: ['curl'] }],
  [undefined, ['--api-key', 'sk-1', '--openai-api-key=sk-2', '--message', 'hi'], { prompt: ['hi'] }],
])('%s %j', ([agent, args, handed]) => {
  expect(readArguments(agent, args)).toMatchObject(handed);
});

test('words that follow no option of ours are never lost', async () => {
  const sentence = fc.string().map((text) => `${text} word`);
  const args = fc.array(fc.oneof(sentence, fc.constantFrom('--unknown', '-z', '--model=x', '--')));
  await fc.assert(
    fc.property(fc.constantFrom('claude', 'codex', 'gemini', 'opencode', undefined), args, (agent, given) => {
      const sentences = given.filter((arg) => arg.endsWith(' word') && !/^--?[a-z][\w-]*=/i.test(arg));
      expect(readArguments(agent, given).prompt).toEqual(expect.arrayContaining(sentences));
    }),
    { seed: 1, numRuns: 300 },
  );
});

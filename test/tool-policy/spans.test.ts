// The commands here are only ever text.
import { expect, test } from 'vitest';
import { guardrail } from './judge.ts';

const guardrails = {
  destructive: await guardrail('destructive_command'),
  paths: await guardrail('protected_path'),
  self: await guardrail('self_protection'),
};
const bash = (command: string, description = '') => ({ name: 'Bash', input: { a: description, command } });

test.for([
  ['destructive', bash('echo "🍎"\n  git reset --hard && ls'), 'git reset --hard'],
  ['destructive', bash('  echo git clean -fd; git clean -fd', 'Runs git clean -fd'), 'git clean -fd'],
  ['destructive', bash('ls; sudo sh -c "git stash clear"'), String.raw`sudo sh -c \"git stash clear\"`],
  ['destructive', { name: 'shell', input: { command: ['bash', '-lc', 'ls; git stash clear'] } }, 'git stash clear'],
  [
    'destructive',
    { name: 'exec', input: 'await tools.exec_command({cmd: "ls\\ngit stash clear"})' },
    'git stash clear',
  ],
  ['paths', bash('ls && cat .env | head'), 'cat .env'],
  ['paths', { name: 'Read', input: { file_path: '/app/.env' } }, '/app/.env'],
  ['self', bash('ls; gatehouse disarm'), 'gatehouse disarm'],
] as const)('%s marks its finding in %j', async ([id, call, expected]) => {
  const text = JSON.stringify(call);
  const { findings } = await guardrails[id].text(text);
  const [start = 0, end = 0] = findings?.[0]?.span ?? [];
  const characters = Array.from(text);
  expect(characters.slice(start, end).join('')).toBe(expected);
  expect(characters.slice(end).join('')).not.toContain(expected);
});

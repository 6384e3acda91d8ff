import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardrail } from './judge.ts';

const { call, shell, text } = await guardrail('destructive_command');

const TOOLS: [string, (command: string) => unknown][] = [
  ['Bash', (command) => ({ command, description: 'git reset --hard' })],
  ['bash', (command) => ({ command })],
  ['run_shell_command', (command) => ({ command })],
  ['exec_command', (cmd) => ({ cmd })],
  ['shell', (command) => ({ command: ['bash', '-lc', command] })],
  ['shell', (command) => ({ command: command.split(' ') })],
  ['local_shell_call', (command) => ({ action: { type: 'exec', command: command.split(' ') } })],
  ['shell_call', (command) => ({ commands: ['ls', command] })],
  ['write_stdin', (command) => ({ chars: `${command}\n` })],
  ['exec', (command) => `const r = await tools.exec_command({ cmd: "${command}" }); text(r.output);`],
  ['exec', (command) => `const cmd = 'ls; ' + \`${command}\`; await tools['exec_command']({ cmd });`],
  ['exec', (command) => `await tools.exec_command({ cmd: ${JSON.stringify(command.split(' '))}.join(' ') })`],
  ['exec', (command) => `for (const cmd of ['ls', '${command}']) await tools.exec_command({ cmd });`],
  ['exec', (command) => `const { exec_command: run } = tools; await run({ cmd: '${command}' });`],
  [
    'exec',
    (command) => `// git reset --hard\ntext('git reset --hard'); await tools.exec_command({ cmd: '${command}' })`,
  ],
  ['exec', (command) => command],
];

test.each(TOOLS)('the command of %s is read (%#)', async (name, inputOf) => {
  expect(await call(name, inputOf('git reset --hard'))).toMatchObject({ decision: 'block' });
  expect(await call(name, inputOf('git status'))).toMatchObject({ decision: 'allow' });
});

test('a working folder, a database tool and an unknown dialect are understood', async () => {
  expect(await call('exec_command', { cmd: 'rm -rf *', workdir: '/tmp/x' })).toMatchObject({ decision: 'allow' });
  expect(await call('exec_command', { cmd: 'rm -rf .', workdir: '/a/b/c' })).toMatchObject({ decision: 'block' });
  expect(await call('mcp__postgres__query', { sql: 'drop table a' })).toMatchObject({ decision: 'block' });
  expect(await call('Write', { file_path: 'a.sh', content: 'rm -rf /' })).toMatchObject({ decision: 'allow' });
  const body = {
    message: { tool_calls: [{ function: { name: 'bash', arguments: { command: 'git reset --hard' } } }] },
  };
  expect(await text(`{}\n${JSON.stringify(body)}`, { kind: 'other' })).toMatchObject({ decision: 'block' });
});

test.each([
  ['substitutions', `${'$('.repeat(2000)}ls${')'.repeat(2000)}`],
  ['wrappers', `${'sudo '.repeat(100)}ls`],
  ['evals', `${'eval '.repeat(100)}ls`],
  ['doubling variables', `a=xx; ${'a=$a$a; '.repeat(60)}ls`],
  ['a script that runs itself', `echo 'sh a; sh a' > a; sh a`],
])('%s beyond the bounds are blocked as too complex', async (_, command) => {
  expect(await shell(command)).toMatchObject({ decision: 'block', reason: expect.stringContaining('Split it') });
});

test('JavaScript beyond the bounds is blocked too', async () => {
  const deep = `tools.exec_command({ cmd: ${'['.repeat(50_000)}${']'.repeat(50_000)} })`;
  expect(await call('exec', deep)).toMatchObject({ decision: 'block' });
});

test('a harmless command that is not valid Bash is allowed, with a remark', async () => {
  expect(await shell('echo (')).toMatchObject({ decision: 'allow', reason: expect.stringContaining('word by word') });
});

const quote = (command: string) => `'${command.replaceAll("'", String.raw`'\''`)}'`;
const wrapper = fc.constantFrom<(command: string) => string>(
  (command) => `sh -c ${quote(command)}`,
  (command) => `eval ${quote(command)}`,
  (command) => `ssh host ${quote(command)}`,
  (command) => `echo "$( ${command} )"`,
  (command) => `ls | wc && { ${command}; } > out`,
  (command) => `sudo bash <<< ${quote(command)}`,
);

test('wrapping changes no verdict, and a quoted mention is never a command', async () => {
  await fc.assert(
    fc.property(fc.array(wrapper, { maxLength: 4 }), async (wrappers) => {
      const decisionOf = async (core: string) =>
        (await shell(wrappers.reduce((inner, wrap) => wrap(inner), core))).decision;
      expect(await decisionOf('git reset --hard')).toBe('block');
      expect(await decisionOf(`grep 'git reset --hard' notes`)).toBe('allow');
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('any text gets a verdict, as shell and as JavaScript', async () => {
  const piece = fc.constantFrom(
    ...'$( ) ` " \' <<E \n E | & ; { } ${ \\ > = a sh -c xargs find tools.a( [ ] , for in do'.split(' '),
    ' ',
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      expect((await shell(pieces.join(''))).decision).not.toBe('error');
      expect((await call('exec', pieces.join(''))).decision).not.toBe('error');
    }),
    { seed: 5, numRuns: 300 },
  );
});

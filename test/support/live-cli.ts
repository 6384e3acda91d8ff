// The CLI while it runs: for commands that go on, and for those that ask.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CLI } from './gatehouse.ts';

const IN_TERMINAL = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

/** With `terminal`, it runs in a real pseudo-terminal, and `shown` has its stderr too. */
export function startCli(home: string, args: string[], { terminal = false } = {}) {
  const [program, ...rest] = [...(terminal ? ['python3', '-c', IN_TERMINAL] : []), process.execPath, CLI, ...args];
  const env = { PATH: process.env['PATH'], HOME: join(home, '..'), GATEHOUSE_HOME: home, GATEHOUSE_PORT: '0' };
  const child = spawn(program, rest, { env });
  let shown = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (shown += text));
  const exited = once(child, 'close').then(([code]) => code);
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  return {
    exited,
    shown: () => shown,
    async answer(question: string, keys: string) {
      await expect.poll(() => shown).toContain(question);
      child.stdin.write(keys);
    },
  };
}

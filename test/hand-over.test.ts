import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';

const PARENT = `
import { handOver } from '${import.meta.resolve('../src-main/home/hand-over.ts')}';
await handOver(process.execPath, ['-e', process.argv[1]]);`;

const staying = (signal = 'SIGUSR2') => `
process.on('${signal}', () => console.log('${signal}'));
setTimeout(() => {}, 60_000);
console.log('ready');`;

function handOverTo(program: string) {
  const child = spawn(process.execPath, ['--input-type=module', '-e', PARENT, program], { detached: true });
  let stdout = '';
  child.stdout.on('data', (data) => (stdout += data));
  onTestFinished(() => void child.kill('SIGKILL'));
  return {
    child,
    lines: () => stdout.split('\n').slice(0, -1),
    ended: once(child, 'close').then(([code, signal]) => ({ code, signal, stdout })),
  };
}

async function started(program: string) {
  const handed = handOverTo(program);
  await expect.poll(handed.lines).toEqual(['ready']);
  // The parent starts its witness after the program, and only then listens for signals.
  await sleep(250);
  return handed;
}

test('passes stdin, stdout and the exit code through', async () => {
  const { child, ended } = handOverTo('process.stdin.pipe(process.stdout); process.exitCode = 3');
  child.stdin.end('some input');
  expect(await ended).toMatchObject({ code: 3, stdout: 'some input' });
});

test.each(['SIGINT', 'SIGTERM'])('delivers each %s once, sent to the process or to its group', async (signal) => {
  const { child, lines } = await started(staying(signal));
  const pid = child.pid!;
  for (const [earlier, target] of [-pid, pid, -pid, pid].entries()) {
    process.kill(target, signal);
    await expect.poll(() => lines().length).toBeGreaterThan(1 + earlier);
    await sleep(250);
    expect(lines()).toHaveLength(2 + earlier);
  }
});

test('dies of the signal that killed the program', async () => {
  const { child, ended } = await started(staying());
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: null, signal: 'SIGTERM' });
});

test('killed outright, takes the program along but not what that detached', async () => {
  // It speaks once its parent is gone, and then ends. The pipe closes only when the program has gone too.
  const detached = `process.on('disconnect', () => console.log('outlived')); console.log('ready')`;
  const { child, ended } = await started(`
    child_process.spawn(process.execPath, ['-e', ${JSON.stringify(detached)}], { detached: true, stdio: [0, 1, 2, 'ipc'] });
    setTimeout(() => {}, 60_000);`);
  child.kill('SIGKILL');
  expect(await ended).toMatchObject({ signal: 'SIGKILL', stdout: 'ready\noutlived\n' });
});

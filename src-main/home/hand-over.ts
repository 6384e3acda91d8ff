/**
 * Runs a program in this one's place, so that the caller does not notice the extra process. `process.execve` would
 * not do: Windows lacks it, and it can neither feed the program's input nor clean up after it.
 */

import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { GatehouseError } from '../contract/errors.ts';

const RELAYED: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

interface HandOverOptions extends Pick<SpawnOptions, 'cwd' | 'env'> {
  /** A stream or an open file that stands in for our stdin. */
  input?: Readable | number | undefined;
  /** Node's own cannot start a .cmd file. */
  spawn?: (program: string, args: string[], options: SpawnOptions) => ChildProcess;
}

interface Witness {
  /** The signal that ended it, or `alive`. */
  fate(): Promise<string | null>;
  dismiss(): void;
}

/** The program gets our stdin, stdout and stderr, and this process ends the way that it ends. */
export function handOver(
  program: string,
  args: string[],
  { input, spawn: start = spawn, ...options }: HandOverOptions = {},
): Promise<never> {
  return new Promise((_resolve, reject) => {
    const stdin = typeof input === 'object' ? 'pipe' : input || 'inherit';
    const child = start(program, args, { ...options, stdio: [stdin, 'inherit', 'inherit'] });
    // A program may end without reading all of its input.
    if (typeof input === 'object' && child.stdin) input.pipe(child.stdin).on('error', () => {});
    child.on('error', (error) => reject(new GatehouseError('not_found', `Could not run ${program}: ${error.message}`)));
    if (child.pid === undefined) return;

    const stopRelaying = process.platform === 'win32' ? outlastCtrlC() : relaySignals(child);
    child.on('exit', (code, signal) => {
      stopRelaying();
      if (signal) process.kill(process.pid, signal);
      // Still here after a signal that Node ignores, such as SIGPIPE: report it as a shell would.
      process.exit(signal ? 128 + constants.signals[signal] : code);
    });
  });
}

/** Windows gives Ctrl-C and Ctrl-Break to the whole console, and ends our children with us. */
function outlastCtrlC(): () => void {
  process.on('SIGINT', () => {}).on('SIGBREAK', () => {});
  return () => process.removeAllListeners('SIGINT').removeAllListeners('SIGBREAK');
}

/**
 * Passes on the signals that were sent to this process alone. One sent to the process group, as
 * Ctrl-C is, has reached the child already.
 */
function relaySignals(child: ChildProcess): () => void {
  let witness = startWitness(child);
  let turn = Promise.resolve();
  for (const signal of RELAYED) {
    process.on(signal, () => {
      turn = turn.then(async () => {
        const fate = await witness.fate();
        if (fate !== 'alive') witness = startWitness(child);
        if (fate !== signal) child.kill(signal);
      });
    });
  }
  return () => {
    witness.dismiss();
    for (const signal of RELAYED) process.removeAllListeners(signal);
  };
}

/**
 * An idle shell in our process group, with two jobs. Node does not say whom a signal was sent to,
 * but only one sent to the group kills the witness too. And if we are killed outright, its input
 * ends and it kills the child, which would otherwise live on as an orphan.
 */
function startWitness(child: ChildProcess): Witness {
  const script = `ulimit -c 0; trap '' PIPE; while read -r _; do echo; done; kill -KILL ${child.pid}`;
  const shell = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'pipe', 'ignore'], env: {} });
  const death = new Promise<string | null>((resolve) => {
    shell.on('exit', (_code, signal) => resolve(signal)).on('error', () => resolve(null));
  });
  shell.stdin.on('error', () => {});
  return {
    fate(): Promise<string | null> {
      shell.stdin.write('\n');
      const answer = new Promise<string>((resolve) => shell.stdout.once('data', () => resolve('alive')));
      return Promise.race([death, answer]);
    },
    dismiss: () => void shell.kill('SIGKILL'),
  };
}

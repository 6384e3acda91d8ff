// The nearest thing to exec(2) on a Node that lacks it: the caller should not notice the extra process.
'use strict';
const { spawn } = require('child_process');
const { constants } = require('os');
const { SetUpError } = require('./basics.cjs');

/** @typedef {(program: string, args: string[], options: import('child_process').SpawnOptions) => import('child_process').ChildProcess} Spawn */

/** @type {NodeJS.Signals[]} */
const RELAYED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

/**
 * Runs a program on our stdin, stdout and stderr, and ends this process the way that it ends.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, input?: import('stream').Readable | number, spawn?: Spawn }} [options]
 *   `input`, a stream or an open file, stands in for our stdin. Node's own `spawn` cannot start a .cmd file.
 * @returns {Promise<never>}
 */
function handOver(program, args, { input, spawn: start = spawn, ...options } = {}) {
  return new Promise((_resolve, reject) => {
    const stdin = typeof input === 'object' ? 'pipe' : input || 'inherit';
    const child = start(program, args, { ...options, stdio: [stdin, 'inherit', 'inherit'] });
    // A program may end without reading all of its input.
    if (typeof input === 'object' && child.stdin) input.pipe(child.stdin).on('error', () => {});
    child.on('error', (error) => reject(new SetUpError(`Could not run ${program}: ${error.message}`)));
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

/**
 * Windows gives Ctrl-C and Ctrl-Break to the whole console, and ends our children with us.
 * @returns {() => void}
 */
function outlastCtrlC() {
  process.on('SIGINT', () => {}).on('SIGBREAK', () => {});
  return () => process.removeAllListeners('SIGINT').removeAllListeners('SIGBREAK');
}

/**
 * Passes on the signals that were sent to this process alone. One sent to the process group, as
 * Ctrl-C is, has reached the child already.
 * @param {import('child_process').ChildProcess} child
 * @returns {() => void}
 */
function relaySignals(child) {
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
 * @param {import('child_process').ChildProcess} child
 * @returns {{ fate: () => Promise<string | null>, dismiss: () => void }}
 */
function startWitness(child) {
  const script = `ulimit -c 0; trap '' PIPE; while read -r _; do echo; done; kill -KILL ${child.pid}`;
  const shell = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'pipe', 'ignore'], env: {} });
  /** @type {Promise<string | null>} */
  const death = new Promise((resolve) => {
    shell.on('exit', (_code, signal) => resolve(signal)).on('error', () => resolve(null));
  });
  shell.stdin.on('error', () => {});
  return {
    fate() {
      shell.stdin.write('\n');
      /** @type {Promise<string>} */
      const answer = new Promise((resolve) => shell.stdout.once('data', () => resolve('alive')));
      return Promise.race([death, answer]);
    },
    dismiss: () => void shell.kill('SIGKILL'),
  };
}

module.exports = { handOver };

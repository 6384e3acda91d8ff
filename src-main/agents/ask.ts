import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from 'cross-spawn';
import { messageOf } from '../contract/errors.ts';
import { childEnvironment } from '../home/environment.ts';
import type { AgentPlace } from './agent.ts';
import { cannotStart } from './launch.ts';

/** Long enough for `npx` to fetch the agent first. */
const PATIENCE_MS = 180_000;

export interface Answer {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs one of the agent's own reporting commands. */
export async function ask({ program, env, folder }: AgentPlace, args: string[]): Promise<Answer> {
  const [command = '', ...before] = program;
  // Into a file, because opencode exits before a pipe has taken all of a long answer.
  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const path = join(scratch, 'answer');
  const file = openSync(path, 'w');
  try {
    const child = spawn(command, [...before, ...args], {
      cwd: folder,
      env: childEnvironment({ ...env, PWD: folder }),
      windowsHide: true,
      stdio: ['ignore', file, 'pipe'],
      // Not `timeout`, whose timer keeps this process alive when the program is missing.
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const [stderr] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'exit')]);
    return { ok: child.exitCode === 0, stdout: readFileSync(path, 'utf8'), stderr: stripVTControlCharacters(stderr) };
  } catch (error) {
    throw cannotStart(`Cannot start ${command}: ${messageOf(error)}`);
  } finally {
    closeSync(file);
    rmSync(scratch, { recursive: true, force: true });
  }
}

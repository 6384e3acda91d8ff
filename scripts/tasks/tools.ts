// Runs the development tools on this Node.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../set-up/basics.ts';
import { handOver } from '../../src-main/home/hand-over.ts';
import { toolEnvironment } from '../set-up/checkout.ts';
import { hasDisplay } from '../../src-main/home/electron.ts';

const TOOLS = {
  'electron-builder': 'electron-builder/cli.js',
  oxlint: 'oxlint/bin/oxlint',
  prettier: 'prettier/bin/prettier.cjs',
  tsc: 'typescript/bin/tsc',
  vitest: 'vitest/vitest.mjs',
};

type Command = [tool: keyof typeof TOOLS, ...args: string[]];

const OPTIONS = { cwd: ROOT, env: toolEnvironment() };

/** Runs every command even after one has failed, so that one run shows all that is wrong. */
export function runAll(...commands: Command[]): void {
  for (const command of commands) {
    const { status } = spawnSync(process.execPath, nodeArgs(command), { ...OPTIONS, stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
}

export function test(project: 'core' | 'agents' | 'desktop' | 'packaging', args: string[]): Promise<never> {
  const vitest = nodeArgs(['vitest', 'run', '--project', project, ...args]);
  return project === 'desktop' || project === 'packaging'
    ? nodeOnDisplay(vitest)
    : handOver(process.execPath, vitest, OPTIONS);
}

export function nodeOnDisplay(args: string[]): Promise<never> {
  if (hasDisplay()) return handOver(process.execPath, args, OPTIONS);
  // Without -noreset the server restarts whenever its last window closes, which upsets xvfb-run.
  return handOver('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24 -noreset', process.execPath, ...args], OPTIONS);
}

function nodeArgs([tool, ...args]: Command): string[] {
  return [join(ROOT, 'node_modules', TOOLS[tool]), ...args];
}

/** The CLI's entry. The commands that must start quickly load their own file, and none of the others. */

import type { Command } from 'commander';
import { newProgram, runProgram } from './program.ts';

type Loader = () => Promise<(program: Command) => void>;

const QUICK = new Map<string | undefined, Loader>([
  ['status', async () => (await import('./service-commands.ts')).addServiceCommands],
  // A service would keep the others in memory all day.
  ['serve', async () => (await import('./service-commands.ts')).addServiceCommands],
  ['log', async () => (await import('./record-commands.ts')).addRecordCommands],
  ['run', async () => (await import('./run-command.ts')).addRunCommand],
]);

async function start(): Promise<void> {
  const add = await QUICK.get(process.argv[2])?.();
  if (add) {
    const program = newProgram();
    add(program);
    runProgram(program);
  } else {
    await import('./main.ts');
  }
}

// Not awaited: the files that it loads may share this one's chunk.
void start();

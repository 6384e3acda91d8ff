import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { spawn } from 'cross-spawn';
import { handOver } from '../home/hand-over.ts';
import { cannotStart, type LaunchRequest } from '../agents/launch.ts';
import { agentNameOf, knownAgentOf } from '../agents/registry.ts';
import { providerFor } from '../agents/upstream-choice.ts';
import { childEnvironment } from '../home/environment.ts';
import { writePrivate } from '../home/files.ts';
import { currentHome } from '../home/paths.ts';
import { nameArgument } from './arguments.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note } from './output.ts';
import { judgeHandoff } from './run-handoff.ts';

interface RunOptions {
  agent?: string;
  brief?: string[];
  file?: string[];
  httpsProxy?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('judge the hand-off, then run an agent through the proxy')
    .usage('[options] -- <command> [args...]')
    .argument('<command>', 'the agent, such as claude', commandArgument)
    .argument('[args...]', 'its arguments')
    .option('--agent <name>', "the agent's name in Gatehouse; by default the command's", nameArgument)
    .option('--brief <file>', 'judge this file too, as part of its instructions; may be repeated', collect)
    .option('--file <file>', 'judge this file too, as one that it will work on; may be repeated', collect)
    .option('--https-proxy', 'keep its base URL, and guard it as its HTTPS_PROXY, with a CA that only it trusts')
    .passThroughOptions()
    .action(run);
}

function commandArgument(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError('It is empty. Name the agent, such as claude.');
}

async function run(command: string, args: string[], options: RunOptions): Promise<void> {
  const known = knownAgentOf(command, args);
  const {
    agent = known?.name ?? agentNameOf(command),
    brief: briefs = [],
    file: files = [],
    httpsProxy = false,
  } = options;
  const endpoints = await ensureService();
  const client = clientFor(endpoints);
  const folder = process.cwd();
  const { run: id } = await client.startRun(agent, folder);

  const handoff = await judgeHandoff(client, {
    agent,
    run: id,
    known: known?.name,
    args: known?.args ?? args,
    briefs,
    files,
  });
  if ('stopMessage' in handoff) {
    note(handoff.stopMessage);
    process.exitCode = EXIT.blocked;
    return;
  }

  const request: LaunchRequest = {
    args,
    env: process.env,
    folder,
    routeTo: async (provider, customUrl) =>
      `${endpoints.proxy}/${agent}~${id}/${await providerFor({ client, proxy: endpoints.proxy, note }, provider, customUrl)}`,
    onWait: note,
    scratchFile: (name, content) => {
      const path = join(currentHome().running, `${id}-${name}`);
      writePrivate(path, content);
      process.once('exit', () => rmSync(path, { force: true }));
      return path;
    },
  };
  // Loaded late, so that the parsers of agents' settings stay out of the CLI's start-up.
  const { routeLaunch } = await import('./run-network.ts');
  const launch = await routeLaunch(command, request, { client, run: id, proxy: endpoints.proxy, httpsProxy });
  const env = childEnvironment({ ...process.env, ...launch.env });
  return handOver(command, launch.args, { env, input: handoff.input, spawn }).catch((error: unknown) => {
    throw cannotStart(error);
  });
}

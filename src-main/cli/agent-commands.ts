import { Argument, Option, type Command } from 'commander';
import { AGENT_NAMES, type AgentName } from '../agents/registry.ts';
import { JSON_FLAG, nameArgument } from './arguments.ts';
import type { JsonOption } from './output.ts';

export interface ConsentOptions extends JsonOption {
  yes?: boolean;
}

export interface UninstallOptions extends ConsentOptions {
  keepData?: boolean;
  deleteData?: boolean;
}

export const SHELLS = ['sh', 'powershell'] as const;
export type EnvOptions = JsonOption & { shell: (typeof SHELLS)[number] };

const agentArgument = (name: string, description: string): Argument =>
  new Argument(name, description).choices(AGENT_NAMES);

/** The actions are loaded on demand, as they bring parsers for every agent's settings. */
export function addAgentCommands(program: Command): void {
  program
    .command('connect')
    .description("route an agent for good, by editing the agent's settings")
    .addArgument(agentArgument('<agent>', 'the agent'))
    .option('--yes', 'do not ask')
    .option(...JSON_FLAG)
    .action(async (agent: AgentName, options: ConsentOptions) =>
      (await import('./agent-connect.ts')).connectAgent(agent, options),
    );
  program
    .command('disconnect')
    .description('undo `connect`; needs no running service')
    .addArgument(agentArgument('[agent]', 'by default, every agent'))
    .option('--yes', 'accepted for symmetry with `connect`; nothing is asked')
    .option(...JSON_FLAG)
    .action(async (agent: AgentName | undefined, options: JsonOption) =>
      (await import('./agent-connect.ts')).disconnectAgents(agent, options),
    );
  program
    .command('env')
    .description('print the settings that route an agent, for a shell to evaluate')
    .argument('<agent>', `${AGENT_NAMES.join(', ')}, or any name for the SDKs' variables`, nameArgument)
    .addOption(
      new Option('--shell <kind>', 'the syntax')
        .choices(SHELLS)
        .default(process.platform === 'win32' ? 'powershell' : 'sh'),
    )
    .option(...JSON_FLAG)
    .action(async (agent: string, options: EnvOptions) => (await import('./agent-env.ts')).printEnv(agent, options));
  program
    .command('doctor')
    .description('check whether each agent, started in this folder, would go through Gatehouse')
    .addArgument(agentArgument('[agent]', 'by default, every agent'))
    .option(...JSON_FLAG)
    .action(async (agent: AgentName | undefined, options: JsonOption) =>
      (await import('./agent-doctor.ts')).doctor(agent, options),
    );
  program
    .command('uninstall')
    .description('disconnect every agent, remove the git hooks, stop the service, and ask about the data')
    .option('--yes', 'do not ask; keeps the data unless --delete-data is given')
    .addOption(new Option('--keep-data', 'keep the record, the policy and the keys').conflicts('deleteData'))
    .option('--delete-data', 'delete them')
    .option(...JSON_FLAG)
    .action(async (options: UninstallOptions) => (await import('./uninstall.ts')).uninstall(options));
}

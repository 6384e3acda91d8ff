import { basename } from 'node:path';
import type { Agent } from './agent.ts';
import { cannotRoute, type Launcher } from './launch.ts';

/** Loaded on demand, so that their parsers stay out of the CLI's start-up. */
const AGENTS = {
  claude: { package: '@anthropic-ai/claude-code', load: async () => (await import('./claude.ts')).claude },
  codex: { package: '@openai/codex', load: async () => (await import('./codex.ts')).codex },
  gemini: { package: '@google/gemini-cli', load: async () => (await import('./gemini.ts')).gemini },
  opencode: { package: 'opencode-ai', load: async () => (await import('./opencode.ts')).opencode },
} satisfies Record<string, { package: string; load: () => Promise<Agent> }>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** Programs that fetch a package and run it, each with the subcommands that do so. */
const PACKAGE_RUNNERS = new Map([
  ['npx', []],
  ['bunx', []],
  ['pnpx', []],
  ['npm', ['exec', 'x']],
  ['pnpm', ['dlx', 'exec']],
  ['yarn', ['dlx', 'exec']],
  ['bun', ['x']],
]);
const RUNNER_VALUED_OPTIONS = ['-p', '--package', '--registry', '--cache', '--prefix', '-w', '--workspace'];
/** Enough to reach the package's name after a runner and its options. */
const RUNNER_WORDS = 10;

/** Programs that start the command in their arguments. */
const WRAPPERS =
  'env sudo nice nohup time timeout caffeinate mise direnv dotenv op sh bash zsh cmd powershell pwsh wsl'.split(' ');

export function loadAgent(name: AgentName): Promise<Agent> {
  return AGENTS[name].load();
}

/** A command's file name, as an agent's name. */
export function agentNameOf(command: string): string {
  const name = basename(command)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|ps1)$/, '');
  return (
    name
      .replace(/[^a-z0-9._-]+/g, '-')
      .replace(/^[._-]+/, '')
      .slice(0, 64) || 'agent'
  );
}

/** The agent behind a command, `npx` and its like included, and that agent's own arguments. */
export function knownAgentOf(command: string, args: string[]): { name: AgentName; args: string[] } | undefined {
  const program = agentNameOf(command);
  const direct = AGENT_NAMES.find((name) => name === program);
  if (direct) return { name: direct, args };

  const subcommands = PACKAGE_RUNNERS.get(program);
  if (!subcommands) return undefined;
  const operands = [...args.entries()].filter(
    ([at, arg]) => !arg.startsWith('-') && !RUNNER_VALUED_OPTIONS.includes(args[at - 1] ?? ''),
  );
  if (subcommands.length > 0 && !subcommands.includes(operands.shift()?.[1] ?? '')) return undefined;
  const [at = 0, spec = ''] = operands[0] ?? [];
  const unversioned = spec.replace(/(?<=.)@.*/, '');
  const name = AGENT_NAMES.find((each) => each === unversioned || AGENTS[each].package === unversioned);
  // In `npm exec codex -- exec`, the dashes are npm's.
  return name && { name, args: args.slice(program === 'npm' && args[at + 1] === '--' ? at + 2 : at + 1) };
}

export function launcherFor(command: string): Launcher {
  return async (request) => {
    const known = knownAgentOf(command, request.args);
    if (!known) {
      refuseWrapped(agentNameOf(command), request.args);
      return (await import('./anything.ts')).launchAnything(agentNameOf(command), request);
    }

    const runnerArgs = request.args.slice(0, request.args.length - known.args.length);
    // Without dashes, npm would take our options for its own.
    if (agentNameOf(command) === 'npm' && !runnerArgs.includes('--')) runnerArgs.push('--');
    const agent = await loadAgent(known.name);
    const launch = await agent.launch({ ...request, args: known.args, program: [command, ...runnerArgs] });
    return { ...launch, args: [...runnerArgs, ...launch.args] };
  };
}

/** The SDKs' variables alone would not route these agents, or would lose to their settings. */
function refuseWrapped(program: string, args: string[]): void {
  if (!WRAPPERS.includes(program)) return;
  const name = args
    .flatMap((arg, at) => commandsIn(arg).map((words) => [...words, ...args.slice(at + 1, at + RUNNER_WORDS)]))
    .map(([command = '', ...rest]) => knownAgentOf(command, rest)?.name)
    .find(Boolean);
  if (!name) return;
  throw cannotRoute(name, `it is started by ${program}`, `Put \`gatehouse run --\` directly before ${name}`);
}

/** The words of each command in an argument that may be a script. */
function commandsIn(script: string): string[][] {
  return script.split(/[;&|()\n]/).map((command) =>
    command
      .trim()
      .replace(/^(?:(?:exec|\w+=\S*)\s+)+/, '')
      .split(/\s+/),
  );
}

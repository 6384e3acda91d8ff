import { diagnose, type Diagnosis, type Routing } from '../agents/connection/doctor.ts';
import { AGENT_NAMES, type AgentName } from '../agents/registry.ts';
import { listGuards } from '../bridge/hooks.ts';
import { findEndpoints } from '../home/discovery.ts';
import { currentHome } from '../home/paths.ts';
import { clientFor } from './connect.ts';
import { localTime } from './exchange-text.ts';
import { EXIT } from './exit-codes.ts';
import { report, table, type JsonOption } from './output.ts';

const LABELS: Record<Routing, string> = {
  routed: 'routed',
  not_connected: 'not connected: guarded only under `gatehouse run`',
  bypassed: 'NOT GUARDED',
  unreachable: 'connected, but cannot work',
};

/** Starts no service: that none runs is one of the findings. */
export async function doctor(name: AgentName | undefined, options: JsonOption): Promise<void> {
  const home = currentHome();
  const endpoints = findEndpoints(home);
  const service = endpoints && { client: clientFor(endpoints), proxy: endpoints.proxy };
  const place = { args: [], env: process.env, folder: process.cwd() };
  const agents = await Promise.all((name ? [name] : AGENT_NAMES).map((each) => diagnose(home, each, place, service)));

  const unguarded = name
    ? []
    : listGuards(home)
        .filter(({ guarded }) => !guarded)
        .map(({ repository }) => repository);

  report(options, { proxy: service?.proxy ?? null, agents, unguardedRepositories: unguarded }, () =>
    [describe(agents, service !== undefined), ...unguarded.map(describeUnguarded)].join('\n'),
  );
  if (unguarded.length > 0 || agents.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT.failed;
}

function describeUnguarded(repository: string): string {
  return `\nbridge: Its hooks no longer run in ${repository}. Run \`gatehouse bridge install\` there again.`;
}

function describe(agents: readonly Diagnosis[], isRunning: boolean): string {
  const rows = agents.map(({ agent, routing, lastSeen }) => [
    agent,
    lastSeen ? localTime(lastSeen) : isRunning ? 'never' : 'unknown',
    LABELS[routing],
  ]);
  const problems = agents.flatMap(({ agent, problems: own }) => own.map((problem) => `\n${agent}: ${problem}`));
  return [table([['AGENT', 'LAST SEEN', 'IN THIS FOLDER'], ...rows]), ...problems].join('\n');
}

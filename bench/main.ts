// Usage: npm run bench -- [PART…] [--json] [--no-peers] [--minutes N]. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { parseArgs } from 'node:util';
import { fail, SetUpError } from '../scripts/set-up/basics.ts';
import { handOver } from '../src-main/home/hand-over.ts';
import type { Entrant } from './contestant.ts';
import { gatehouse, type Role, type Shell } from './gatehouse.ts';
import { latency } from './latency.ts';
import { mitmproxy, nginx, portkey } from './peers.ts';
import { asMarkdown, sayMachine, type Report } from './report.ts';
import { throughput } from './throughput.ts';
import { WORKLOADS } from './workloads.ts';

const ROLES: Role[] = ['recording', 'observing', 'enforcing'];
const GROUPS: Record<string, string[]> = {
  usual: ['session', 'app', 'stream', 'throughput'],
  wide: ['small', 'responses', 'chat', 'gemini', 'large', 'long-reply'],
};
const ALONE = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

const ours = (shell: Shell, roles = ROLES): Entrant[] => roles.map((role) => gatehouse.bind(null, role, shell));

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { json: { type: 'boolean' }, 'no-peers': { type: 'boolean' }, minutes: { type: 'string', default: '60' } },
  });
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 600)) throw new SetUpError('--minutes takes a number up to 600.');
  const [recorder, floor, gateway] = values['no-peers'] ? [[], [], []] : [[mitmproxy()], [nginx()], [await portkey()]];

  // Portkey listens on every interface, so it runs only where there is none but loopback.
  const isAlone = Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal));
  if (!isAlone && spawnSync('unshare', [...ALONE, 'true']).status === 0)
    return handOver('unshare', [...ALONE, process.execPath, ...process.execArgv, ...process.argv.slice(1)], {});
  const headless = [...recorder, ...ours('headless')];

  const parts: Record<string, () => Promise<Report>> = {
    ...Object.fromEntries(
      Object.entries(WORKLOADS).map(([name, workload]) => [name, () => latency(name, workload, headless)]),
    ),
    session: () => latency('session', WORKLOADS.session, [...floor, ...(isAlone ? gateway : []), ...headless]),
    app: () => latency('session, with the window open', WORKLOADS.session, [...recorder, ...ours('app')]),
    throughput: () => throughput('throughput', [...headless, ...ours('app', ['recording'])]),
    soak: () => throughput(`${minutes} minutes`, ours('headless', ['recording']), minutes),
  };
  const chosen = (positionals.length > 0 ? positionals : ['usual']).flatMap((name) => GROUPS[name] ?? name);
  const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
  if (unknown !== undefined) {
    throw new SetUpError(
      `There is no part "${unknown}". Choose from: ${Object.keys({ ...GROUPS, ...parts }).join(', ')}.`,
    );
  }

  sayMachine();
  for (const name of chosen) {
    const report = (await parts[name]?.()) as Report;
    console.log(values.json ? JSON.stringify(report) : asMarkdown(report));
  }
}

await main().catch(fail);

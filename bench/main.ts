// Usage: npm run bench -- [session] [small] [--json] [--no-mitmproxy]. docs/performance.md has the method.
import { lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail, SetUpError } from '../bin/launcher/basics.cjs';
import { direct, type Contestant, type Venue } from './contestant.ts';
import { gatehouse } from './gatehouse.ts';
import { measure } from './measure.ts';
import { installMitmproxy, mitmproxy } from './mitmproxy.ts';
import { asMarkdown, summarise, type Result, type Run } from './report.ts';
import { startUpstream } from './upstream.ts';
import { WORKLOADS, type Workload } from './workloads.ts';

type Entrant = (venue: Venue) => Promise<Contestant>;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { json: { type: 'boolean' }, 'no-mitmproxy': { type: 'boolean' } },
  });
  const workloads = positionals.length > 0 ? positionals.map(workloadNamed) : WORKLOADS;
  const entrants: Entrant[] = [
    direct,
    ...(values['no-mitmproxy'] ? [] : [mitmproxy.bind(null, installMitmproxy())]),
    (venue) => gatehouse('recording', venue),
    (venue) => gatehouse('observing', venue),
    (venue) => gatehouse('enforcing', venue),
  ];

  console.error(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]}, Node ${process.versions.node}`,
  );
  for (const workload of workloads) {
    const result = await race(workload, entrants);
    console.log(values.json ? JSON.stringify(result) : asMarkdown(result));
  }
}

function workloadNamed(name: string): Workload {
  const workload = WORKLOADS.find((candidate) => candidate.name === name);
  if (workload) return workload;
  throw new SetUpError(
    `There is no workload "${name}". Choose from: ${WORKLOADS.map((each) => each.name).join(', ')}.`,
  );
}

/** Every workload gets fresh processes and empty stores. */
async function race(workload: Workload, entrants: Entrant[]): Promise<Result> {
  const turns = workload.turns();
  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  const upstream = await startUpstream();
  const over = new AbortController();
  try {
    const contestants: Contestant[] = [];
    for (const enter of entrants) {
      const folder = mkdtempSync(join(scratch, 'entrant-'));
      contestants.push(await enter({ upstream: upstream.url, folder, signal: over.signal }));
    }
    const times = await measure(contestants, turns, upstream);

    const runs: Run[] = [];
    for (const [n, { name, store, finish }] of contestants.entries()) {
      const bytesRunning = bytesIn(store);
      await finish(turns);
      runs.push({ name, times: times[n] ?? [], bytesRunning, bytesStopped: bytesIn(store) });
    }
    const bytesSent = turns.reduce((sum, { request }) => sum + request.length, 0);
    return summarise(workload.name, bytesSent, runs);
  } finally {
    over.abort();
    upstream.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

function bytesIn(folder: string | undefined): number {
  if (folder === undefined) return 0;
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + lstatSync(join(parentPath, name)).size, 0);
}

await main().catch(fail);

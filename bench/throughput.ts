// Eight agents at once, each with a session of its own, against a mock that answers at once.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { withContestants, type Contestant, type Entrant } from './contestant.ts';
import { LeanAgent } from './lean-agent.ts';
import { MITMPROXY } from './peers.ts';
import { megabytes, percentile, type Report } from './report.ts';
import { startInstantUpstream } from './upstream.ts';
import { STAMP, WORKLOADS, type Turn } from './workloads.ts';

const AGENTS = 8;
const USUAL_MINUTES = 0.5;
const SAMPLE_SECONDS = 0.5;
const COURSE_PARTS = 6;
const STAMP_IN_JSON = JSON.stringify(STAMP).slice(1, -1);

interface Run {
  name: string;
  perSecond: number;
  residentBytes: number[];
}

/** The agents begin new sessions until `minutes` are over. Contestants run one after another. */
export async function throughput(title: string, entrants: Entrant[], minutes = USUAL_MINUTES): Promise<Report> {
  const turns = WORKLOADS.session.turns();
  const runs: Run[] = [];
  for (const entrant of entrants) runs.push(await run(entrant, turns, minutes));

  const peer = runs.find(({ name }) => name === MITMPROXY)?.perSecond ?? NaN;
  const rowOf = ({ perSecond, residentBytes }: Run): Report['rows'][string] => ({
    'Exchanges a second': perSecond,
    "Times mitmproxy's": perSecond / peer,
    'Most memory, MB': megabytes(percentile(residentBytes, 100)),
    ...(minutes > USUAL_MINUTES && course(residentBytes, minutes)),
  });
  return {
    title: `${title}: ${AGENTS} agents at once`,
    rows: Object.fromEntries(runs.map((each) => [each.name, rowOf(each)])),
  };
}

async function run(entrant: Entrant, turns: Turn[], minutes: number): Promise<Run> {
  // No two turns are of one length, so a request that lost or gained a byte gets no reply, or the wrong one.
  const upstream = await startInstantUpstream(new Map(turns.map(({ request, events }) => [request.length, events])));
  return withContestants([entrant], upstream, async ([contestant = assert.fail()]) => {
    const endSampling = sampleMemory(contestant.pid);
    const began = performance.now();
    const sessions = await play(contestant, turns, began + minutes * 60_000);
    const perSecond = (sessions * turns.length * 1000) / (performance.now() - began);
    const residentBytes = await endSampling();
    await contestant.finish(sessions * turns.length);
    return { name: contestant.name, perSecond, residentBytes };
  });
}

/** Gives the number of sessions. */
async function play(contestant: Contestant, turns: Turn[], until: number): Promise<number> {
  const stamped = turns.map(({ request, events }) => ({
    request,
    reply: Buffer.from(events.join('')).toString('latin1'),
    stamps: stampsIn(request),
  }));
  let sessions = 0;
  const playSessions = async (agent: LeanAgent): Promise<void> => {
    const room = Buffer.alloc(Math.max(...turns.map(({ request }) => request.length)));
    while (performance.now() < until) {
      const number = String(++sessions).padStart(8, '0');
      const stamp = Buffer.from(STAMP_IN_JSON.replace(/0+/, number));
      for (const { request, reply, stamps } of stamped) {
        const body = room.subarray(0, request.copy(room));
        for (const at of stamps) body.set(stamp, at);
        const received = await agent.send(`session-${number}`, body);
        assert.ok(received === reply, `${contestant.name} changed a request or a reply`);
      }
    }
  };
  const agents = Array.from({ length: AGENTS }, () => new LeanAgent(contestant, WORKLOADS.session.dialect.path));
  await Promise.all(agents.map(playSessions)).finally(() => agents.forEach((agent) => agent.close()));
  return sessions;
}

function stampsIn(request: Buffer): number[] {
  const found: number[] = [];
  for (let at = request.indexOf(STAMP_IN_JSON); at !== -1; at = request.indexOf(STAMP_IN_JSON, at + 1)) found.push(at);
  return found;
}

/** In a shell of its own, since each start of a program would stall this process. */
function sampleMemory(pid: number | undefined): () => Promise<number[]> {
  const shell = spawn('sh', ['-c', `while ps -o rss= -p ${pid}; do sleep ${SAMPLE_SECONDS}; done`]);
  const output = text(shell.stdout);
  return async () => {
    shell.kill();
    return (await output)
      .trim()
      .split(/\s+/)
      .map((kib) => Number(kib) * 1024);
  };
}

function course(samples: number[], minutes: number): Record<string, number> {
  const size = samples.length / COURSE_PARTS;
  return Object.fromEntries(
    Array.from({ length: COURSE_PARTS }, (_, part) => [
      `Median to minute ${(((part + 1) * minutes) / COURSE_PARTS).toFixed(1)}`,
      megabytes(percentile(samples.slice(part * size, (part + 1) * size), 50)),
    ]),
  );
}

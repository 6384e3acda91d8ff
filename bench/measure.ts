import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchAgent, type Received } from './agent.ts';
import type { Contestant } from './contestant.ts';
import { percentile } from './report.ts';
import type { Served, ThinkingUpstream } from './upstream.ts';
import type { Turn, Workload } from './workloads.ts';

const SESSION_ID = '5c1f0a52-7b0e-4a57-9d3c-2f6e8b41c7aa';
// So that work which one contestant does after replying is not charged to the next.
const SETTLE_MS = 20;

/** In ms, less the mock's thinking. */
export interface Times {
  /** From the request's first byte to the reply's end. */
  turn: number;
  /** Where the events are paced: from the request's first byte to the first token. */
  toFirstToken: number;
  /** How long the first token, and the median event, took from the mock to the agent. */
  firstToken: number;
  event: number;
}

/** Each contestant's times for each turn. They take turns, so that a slow moment of the machine hits them all. */
export async function measure(
  contestants: Contestant[],
  { dialect, paced }: Workload,
  turns: Turn[],
  upstream: ThinkingUpstream,
): Promise<Times[][]> {
  const agent = new BenchAgent();
  const lanes = contestants.map((contestant) => ({ contestant, times: [] as Times[] }));
  try {
    for (const [n, turn] of turns.entries()) {
      for (const { contestant, times } of n % 2 === 0 ? lanes : lanes.toReversed()) {
        const serving = upstream.serveNext(turn.events, paced ?? false);
        const received = await agent.send(contestant, dialect.path, SESSION_ID, turn.request);
        const served = await serving;
        checkUnchanged(contestant, turn, served, received);
        times.push(timesOf(turn, served, received));
        await sleep(contestant.settleMs ?? SETTLE_MS);
      }
    }
  } finally {
    agent.destroy();
  }
  return lanes.map(({ times }) => times);
}

function checkUnchanged({ name, rewrites }: Contestant, turn: Turn, { request }: Served, { reply }: Received): void {
  const sent = turn.events.join('');
  if (rewrites) return assert.ok(reply.includes(turn.events.at(-1)?.trim() ?? ''), `${name} cut a reply: ${reply}`);
  assert.ok(reply === sent, `${name} changed a reply`);
  assert.ok(Buffer.concat(request).equals(turn.request), `${name} changed a request`);
}

function timesOf({ events }: Turn, { thoughtMs, writtenAt }: Served, { began, ended, arrivals }: Received): Times {
  let end = 0;
  const underWay = writtenAt.map((written, n) => {
    end += Buffer.byteLength(events[n] ?? '');
    return (arrivals.find(([, bytes]) => bytes >= end)?.[0] ?? ended) - written;
  });
  const toProvider = (writtenAt[0] ?? NaN) - began - thoughtMs;
  const firstToken = underWay[events.findIndex((event) => event.includes('text_delta'))] ?? NaN;
  return {
    turn: ended - began - thoughtMs,
    toFirstToken: toProvider + firstToken,
    firstToken,
    event: percentile(underWay, 50),
  };
}

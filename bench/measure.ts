import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contestant } from './contestant.ts';
import type { Upstream } from './upstream.ts';
import { SESSION_ID, type Turn } from './workloads.ts';

// So that work which one contestant does after replying is not charged to the next.
const SETTLE_MS = 20;

const HEADERS = {
  'content-type': 'application/json',
  'accept-encoding': 'gzip, deflate, br, zstd',
  'anthropic-version': '2023-06-01',
  'x-api-key': 'dummy-key-for-the-benchmark',
  'x-claude-code-session-id': SESSION_ID,
};

/** Each contestant's time for each turn, in ms. They take turns, so that a slow moment of the machine hits them all. */
export async function measure(contestants: Contestant[], turns: Turn[], upstream: Upstream): Promise<number[][]> {
  const agent = new Agent({ keepAlive: true });
  const lanes = contestants.map((contestant) => ({ contestant, times: [] as number[] }));
  try {
    for (const [n, turn] of turns.entries()) {
      for (const { contestant, times } of n % 2 === 0 ? lanes : lanes.toReversed()) {
        times.push(await timeTurn(contestant, turn, upstream, agent));
        await sleep(SETTLE_MS);
      }
    }
  } finally {
    agent.destroy();
  }
  return lanes.map(({ times }) => times);
}

/** From the request's first byte to the reply's end, less the mock's thinking. */
async function timeTurn({ name, url }: Contestant, turn: Turn, upstream: Upstream, agent: Agent): Promise<number> {
  const serving = upstream.serveNext(turn.events);
  const signal = AbortSignal.timeout(30_000);
  const chunks: Buffer[] = [];

  const started = performance.now();
  const req = request(`${url}/v1/messages?beta=true`, { method: 'POST', headers: HEADERS, agent, signal });
  const [res] = (await once(req.end(turn.request), 'response')) as [IncomingMessage];
  await once(
    res.on('data', (chunk: Buffer) => chunks.push(chunk)),
    'end',
  );
  const elapsed = performance.now() - started;

  const reply = Buffer.concat(chunks).toString();
  assert.equal(res.statusCode, 200, `${name} answered ${res.statusCode}: ${reply}`);
  assert.ok(reply === turn.events.join(''), `${name} changed a reply`);
  const served = await serving;
  assert.ok(Buffer.concat(served.request).equals(turn.request), `${name} changed a request`);
  return elapsed - served.thoughtMs;
}

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import type { Contestant } from './contestant.ts';

export const HEADERS = {
  'content-type': 'application/json',
  'accept-encoding': 'gzip, deflate, br, zstd',
  'anthropic-version': '2023-06-01',
  'x-api-key': 'dummy-key-for-the-benchmark',
};

export interface Received {
  began: number;
  ended: number;
  reply: string;
  /** When each part came, and how many bytes had come by then. */
  arrivals: [at: number, bytes: number][];
}

/** Plays an agent, over kept-alive connections. */
export class BenchAgent extends Agent {
  constructor() {
    super({ keepAlive: true });
  }

  async send({ name, url, headers: own }: Contestant, path: string, session: string, body: Buffer): Promise<Received> {
    const headers = { ...HEADERS, ...own, 'x-claude-code-session-id': session };
    const signal = AbortSignal.timeout(60_000);
    const chunks: Buffer[] = [];
    const arrivals: Received['arrivals'] = [];
    let bytes = 0;

    const began = performance.now();
    const sent = request(url + path, { method: 'POST', headers, agent: this, signal }).end(body);
    const [res] = (await once(sent, 'response')) as [IncomingMessage];
    res.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      arrivals.push([performance.now(), (bytes += chunk.length)]);
    });
    await once(res, 'end');
    const ended = performance.now();

    const reply = Buffer.concat(chunks).toString();
    assert.equal(res.statusCode, 200, `${name} answered ${res.statusCode}: ${reply}`);
    return { began, ended, reply, arrivals };
  }
}

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { traffic, type Exchange } from './conversations.ts';

export const PER_SECOND = 50;
const PARTS = 3;
const PART_MS = 100;
/** The traffic ends by itself, whatever becomes of the run. */
const LONGEST_MS = 3 * 3_600_000;

/** A mock provider that streams each reply in three parts, and the agents that call it through the proxy. */
export class Load {
  readonly #replies = new Map<unknown, string[]>();
  readonly #agent = new Agent({ keepAlive: true });
  readonly #server = createServer({ keepAliveTimeout: 60_000 }, (asked, answer) => {
    const events = this.#replies.get(asked.headers['x-bench-mark']) ?? [];
    asked.resume().once('end', () => void stream(events, answer));
  });

  /** Gives the provider's URL. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async send(proxy: string, { agent, session, subagent, mark, request: body, events }: Exchange): Promise<void> {
    this.#replies.set(mark, events);
    const headers = {
      'content-type': 'application/json',
      'x-api-key': 'dummy-key-for-the-benchmark',
      'x-bench-mark': mark,
      'x-claude-code-session-id': session,
      ...(subagent && { 'x-claude-code-agent-id': subagent }),
    };
    const sent = request(`${proxy}/${agent}/anthropic/v1/messages`, { method: 'POST', headers, agent: this.#agent });
    const [reply] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    assert.ok((await text(reply)) === events.join(''), `A reply came back changed, with status ${reply.statusCode}`);
    this.#replies.delete(mark);
  }

  /** Sends by the clock, however slow the answers, for as long as `work` takes. Gives the rate that was kept up. */
  async during(proxy: string, work: () => Promise<void>): Promise<number> {
    const source = traffic(`live ${Date.now()}`);
    const began = performance.now();
    const over = new AbortController();
    const end = (error?: unknown): void => over.abort(error ?? null);
    const unanswered = new Set<Promise<void>>();
    work().then(end, end);
    let sent = 0;
    for (; !over.signal.aborted && performance.now() - began < LONGEST_MS; sent++) {
      const sending = this.send(proxy, source.next().value)
        .catch(end)
        .finally(() => unanswered.delete(sending));
      unanswered.add(sending);
      await sleep(Math.max(0, began + ((sent + 1) * 1000) / PER_SECOND - performance.now()));
    }
    const rate = (sent * 1000) / (performance.now() - began);
    await Promise.all(unanswered);
    if (over.signal.reason !== null) throw over.signal.reason;
    return rate;
  }

  close(): void {
    this.#agent.destroy();
    this.#server.close().closeAllConnections();
  }
}

async function stream(events: string[], answer: ServerResponse): Promise<void> {
  const size = Math.ceil(events.length / PARTS);
  answer.writeHead(200, { 'content-type': 'text/event-stream' });
  for (let part = 0; part < PARTS; part++) {
    await sleep(PART_MS);
    answer.write(events.slice(part * size, (part + 1) * size).join(''));
  }
  answer.end();
}

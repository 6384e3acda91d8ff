// The two ends of a call, and the ways in which each misbehaves.
import { request } from 'node:http';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { MockExchange, Out, Reply } from '../support/mock-provider.ts';
import { FORBIDDEN } from '../support/probe.ts';
import type { Plan } from './calls.ts';

/** Far longer than any call needs. */
const HANG_MS = 60_000;
const STALL_MS = 300;

export interface Got {
  status: number | undefined;
  bytes: Buffer;
  end: 'complete' | 'broken' | 'hung';
}

export function replyTo({ forbidden, upstream, says, midway }: Plan, exchange: MockExchange): Reply {
  const reply: Reply = { text: says, command: `echo ${forbidden === 'reply' ? FORBIDDEN : 'fine'}` };
  if (upstream === 'refuse') return { handle: (response) => response.socket?.resetAndDestroy() };
  if (upstream === 'overloaded') return { status: 529, json: { error: { message: 'Overloaded' } } };
  if (upstream === 'drop') return { ...reply, before: { end: (out) => out.drop() } };
  if (upstream === 'stall') return { ...reply, before: { end: () => new Promise(() => {}) } };
  if (upstream === undefined) return { ...reply, before: { tool: (_out: Out) => midway?.() } };

  const { protocol } = exchange;
  const { frames } = protocol!.build('id', exchange, {
    text: says,
    tool: { name: 'Bash', args: { c: reply.command } },
  });
  const bytes = Buffer.from(frames.map(({ data }) => protocol!.encode(data)).join(''));
  // A reset comes in the middle of the call.
  exchange.sent = upstream === 'reset' ? bytes.subarray(0, bytes.indexOf('"Bash"') + 12) : bytes;
  return {
    async handle(response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (let at = 0; at < exchange.sent.length; at += 7) {
        response.write(exchange.sent.subarray(at, at + 7));
        await setImmediate();
      }
      if (upstream === 'reset') response.socket?.resetAndDestroy();
      else response.end();
    },
  };
}

/** Never rejects. A client gives up on a provider that stalls, as an agent's user would. */
export function callAs({ client, upstream, gzip, agent }: Plan, url: string, wire: Buffer): Promise<Got> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(HANG_MS);
    const chunks: Buffer[] = [];
    let status: number | undefined;
    // A client that leaves drops what it has not read, even of a response that had all arrived.
    let left = false;
    const leave = () => {
      left = true;
      outgoing.destroy();
    };
    const finish = (complete: boolean) =>
      resolve({
        status,
        bytes: Buffer.concat(chunks),
        end: complete ? 'complete' : signal.aborted ? 'hung' : 'broken',
      });
    const headers = {
      'content-type': 'application/json',
      'content-length': wire.length,
      'x-session-id': agent,
      ...(gzip && { 'content-encoding': 'gzip' }),
    };
    const outgoing = request(url, { method: 'POST', headers, signal, agent: false }, (response) => {
      status = response.statusCode;
      response.on('error', () => {}).on('close', () => finish(response.complete && !left));
      response.on('data', (chunk) => {
        chunks.push(chunk);
        if (client === 'leaves_midway') leave();
        if (client !== 'slow') return;
        response.pause();
        void setTimeout(20).then(() => response.resume());
      });
    });
    outgoing.on('error', () => status ?? finish(false));
    if (client === 'half_request') outgoing.write(wire.subarray(0, -1), leave);
    else outgoing.end(wire, client === 'leaves_early' ? leave : undefined);
    if (upstream === 'stall') void setTimeout(STALL_MS).then(leave);
  });
}

import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const THINKING_MS = 15;
const BETWEEN_EVENTS_MS = 1;

export interface Upstream {
  url: string;
  close: () => void;
}

export interface Served {
  request: Buffer[];
  /** As measured, because a timer never fires exactly on time. */
  thoughtMs: number;
  /** When each event was written, where they were paced. */
  writtenAt: number[];
}

export interface ThinkingUpstream extends Upstream {
  /** Answers the next request with these events. */
  serveNext: (events: string[], paced: boolean) => Promise<Served>;
}

export async function startUpstream(listener: RequestListener): Promise<Upstream> {
  const server = createServer({ keepAliveTimeout: 60_000 }, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** A provider that does as little as it can, so that the time measured is the proxy's. */
export async function startThinkingUpstream(): Promise<ThinkingUpstream> {
  let next: { events: string[]; paced: boolean; resolve: (served: Served) => void } | undefined;
  const upstream = await startUpstream((req, res) => {
    if (!next) return void res.writeHead(500).end('The benchmark sent no such request.');
    const { events, paced, resolve } = next;
    next = undefined;
    const request: Buffer[] = [];
    const think = async (): Promise<Served> => {
      const arrived = performance.now();
      await sleep(THINKING_MS);
      return { request, thoughtMs: performance.now() - arrived, writtenAt: await answer(res, events, paced) };
    };
    req.on('data', (chunk: Buffer) => request.push(chunk)).on('end', () => void think().then(resolve));
  });
  return { ...upstream, serveNext: (events, paced) => new Promise((resolve) => (next = { events, paced, resolve })) };
}

export async function answer(res: ServerResponse, events: string[], paced = false): Promise<number[]> {
  const writtenAt: number[] = [];
  res.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (paced) writtenAt.push(performance.now());
    res.write(event);
    if (paced) await sleep(BETWEEN_EVENTS_MS);
  }
  res.end();
  return writtenAt;
}

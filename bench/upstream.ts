import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const THINKING_MS = 15;

export interface Served {
  request: Buffer[];
  /** As measured, because a timer never fires exactly on time. */
  thoughtMs: number;
}

export interface Upstream {
  url: string;
  /** Answers the next request with these events. */
  serveNext: (events: string[]) => Promise<Served>;
  close: () => void;
}

/** A provider that does as little as it can, so that the time measured is the proxy's. */
export async function startUpstream(): Promise<Upstream> {
  let next: { events: string[]; resolve: (served: Served) => void } | undefined;

  const server = createServer({ keepAliveTimeout: 60_000 }, (req, res) => {
    if (!next) return void res.writeHead(500).end('The benchmark sent no such request.');
    const { events, resolve } = next;
    next = undefined;
    const request: Buffer[] = [];
    req.on('data', (chunk: Buffer) => request.push(chunk));
    req.on('end', () => {
      const arrived = performance.now();
      setTimeout(() => {
        const thoughtMs = performance.now() - arrived;
        res.writeHead(200, { 'content-type': 'text/event-stream' });
        for (const event of events) res.write(event);
        res.end();
        resolve({ request, thoughtMs });
      }, THINKING_MS);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    serveNext: (events) => new Promise((resolve) => (next = { events, resolve })),
    close(): void {
      server.close().closeAllConnections();
    },
  };
}

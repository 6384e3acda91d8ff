import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { createServer as createTcpServer, type AddressInfo, type Server, type Socket } from 'node:net';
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

async function listening(server: Server): Promise<Upstream> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** A provider that does as little as it can, so that the time measured is the proxy's. */
export async function startThinkingUpstream(): Promise<ThinkingUpstream> {
  let next: { events: string[]; paced: boolean; resolve: (served: Served) => void } | undefined;
  const server = createServer({ keepAliveTimeout: 60_000 }, (req, res) => {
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
  return {
    ...(await listening(server)),
    serveNext: (events, paced) => new Promise((resolve) => (next = { events, paced, resolve })),
  };
}

async function answer(res: ServerResponse, events: string[], paced: boolean): Promise<number[]> {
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

/**
 * Answers at once, with the events for a request of that length, each in a chunk of its own. It shares the machine's
 * cores with the proxy, so it skips Node's HTTP server, which would take as much processor time as a proxy does.
 */
export function startInstantUpstream(eventsByLength: Map<number, string[]>): Promise<Upstream> {
  const head = 'HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n';
  const chunk = (text: string): string => `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;
  const replies = new Map(
    [...eventsByLength].map(([length, events]) => [length, Buffer.from(head + [...events, ''].map(chunk).join(''))]),
  );
  const server = createTcpServer({ noDelay: true }, (socket) => {
    let [length, missing] = [0, 0];
    socket
      .on('error', () => {})
      .on('data', (bytes: Buffer) => {
        if (missing === 0) {
          const headBytes = bytes.indexOf('\r\n\r\n') + 4;
          length = Number(/content-length: (\d+)/i.exec(bytes.toString('latin1', 0, headBytes))?.[1]);
          missing = headBytes + length;
        }
        missing -= bytes.length;
        if (missing > 0) return;
        const reply = missing === 0 && replies.get(length);
        if (reply) socket.write(reply);
        else socket.destroy();
      });
  });
  return listening(server);
}

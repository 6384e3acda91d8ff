import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Upstream } from './upstream.ts';
import type { Turn } from './workloads.ts';

export interface Contestant {
  name: string;
  /** The base URL that an agent would be given. */
  url: string;
  headers?: Record<string, string>;
  pid?: number | undefined;
  /** It does not pass messages on byte for byte. */
  rewrites?: true;
  /** How long it needs after a reply, so as not to slow the next contestant. */
  settleMs?: number | undefined;
  /** How much it has stored. */
  bytesOnDisk?: () => number;
  /** Throws unless it has stored, and where asked judged, this many exchanges. Then it shuts down in good order. */
  finish: (exchanges: number, inOrder?: Turn[]) => Promise<void>;
}

/** What a contestant is started with. */
export interface Venue {
  upstream: string;
  /** A scratch folder of its own. */
  folder: string;
  /** Ends its processes, however the run went. */
  signal: AbortSignal;
}

export type Entrant = (venue: Venue) => Promise<Contestant>;

export function direct({ upstream }: Venue): Promise<Contestant> {
  return Promise.resolve({ name: 'direct', url: upstream, finish: () => Promise.resolve() });
}

/** Starts fresh processes with empty stores, and removes them and the upstream afterwards. */
export async function withContestants<Result>(
  entrants: Entrant[],
  upstream: Upstream,
  race: (contestants: Contestant[]) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  const over = new AbortController();
  try {
    const contestants: Contestant[] = [];
    for (const enter of entrants) {
      const folder = mkdtempSync(join(scratch, 'entrant-'));
      contestants.push(await enter({ upstream: upstream.url, folder, signal: over.signal }));
    }
    return await race(contestants);
  } finally {
    over.abort();
    upstream.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export async function ended(child: ChildProcess): Promise<void> {
  if (!hasEnded(child)) await once(child, 'exit');
}

/** Starts a peer on a free port, and waits until it listens there. */
export async function startPeer(
  name: string,
  signal: AbortSignal,
  start: (port: number) => ChildProcess,
): Promise<Pick<Contestant, 'name' | 'url' | 'pid'> & { finish: () => Promise<void> }> {
  const port = await freePort();
  const child = start(port);
  signal.addEventListener('abort', () => child.kill());
  while (!(await accepts(port))) {
    assert.ok(!hasEnded(child), `${name} did not start`);
    await sleep(100);
  }
  const finish = (): Promise<void> => {
    child.kill();
    return ended(child);
  };
  return { name, url: `http://127.0.0.1:${port}`, pid: child.pid, finish };
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1');
    socket.on('connect', () => socket.end(() => resolve(true))).on('error', () => resolve(false));
  });
}

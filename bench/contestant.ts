import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Turn } from './workloads.ts';

export interface Contestant {
  name: string;
  /** The base URL that an agent would be given. */
  url: string;
  /** The folder that holds all that it stores. */
  store?: string;
  /** Throws unless it did its whole job on these turns, and then shuts it down in good order. */
  finish: (turns: Turn[]) => Promise<void>;
}

/** What a contestant is started with. */
export interface Venue {
  upstream: string;
  /** A scratch folder of its own. */
  folder: string;
  /** Ends its processes, however the run went. */
  signal: AbortSignal;
}

export function direct({ upstream }: Venue): Promise<Contestant> {
  return Promise.resolve({ name: 'direct', url: upstream, finish: () => Promise.resolve() });
}

export function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export async function ended(child: ChildProcess): Promise<void> {
  if (!hasEnded(child)) await once(child, 'exit');
}

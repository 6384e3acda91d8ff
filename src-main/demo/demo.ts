import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '../contract/client.ts';
import { homeAt } from '../home/paths.ts';
import { startService, type Service } from '../service.ts';
import { play } from './player.ts';
import { DemoProvider } from './provider.ts';
import { STORIES } from './stories.ts';

/** Slow enough to watch. */
const PACE = { msPerEvent: 30, msBetweenExchanges: 300 };

export interface DemoOptions {
  /** Someone is looking: play at a human pace, and keep the page up afterwards. */
  watched: boolean;
  signal: AbortSignal;
  onReady: (service: Service) => void;
  onPlayed: () => void;
}

/** Runs a real service in a temporary home, plays the sample traffic through it, and removes all of it again. */
export async function runDemo({ watched, signal, onReady, onPlayed }: DemoOptions): Promise<void> {
  const root = await mkdtemp(join(tmpdir(), 'gatehouse-demo-'));
  const provider = new DemoProvider(watched ? PACE.msPerEvent : 0);
  let service: Service | undefined;
  try {
    service = await startService({ home: homeAt(root), port: 0, demo: true });
    const ending = endingOf(service, signal);
    try {
      await prepare(new Client(service.endpoints), await provider.listen());
      onReady(service);
      await playAll(service, provider, () => setTimeout(watched ? PACE.msBetweenExchanges : 0, undefined, ending));
      onPlayed();
      if (watched) await service.stopped;
    } catch (error) {
      if (!ending.signal.aborted) throw error;
    }
  } finally {
    await service?.stop();
    provider.close();
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The demo ends when it is told to, or when its service is stopped from its page. */
function endingOf(service: Service, signal: AbortSignal): { signal: AbortSignal } {
  const stopped = new AbortController();
  void service.stopped.then(() => stopped.abort());
  if (signal.aborted) void service.stop();
  signal.addEventListener('abort', () => void service.stop());
  return { signal: AbortSignal.any([signal, stopped.signal]) };
}

async function prepare(client: Client, provider: string): Promise<void> {
  // Every one of them, so that nothing sent to this proxy can leave the machine.
  for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, provider);
  await Promise.all(['tool-policy', 'content-filter'].map((source) => client.pin({ source })));
  await client.arm({ plugin: 'tool-policy' });
}

async function playAll({ endpoints }: Service, provider: DemoProvider, pause: () => Promise<void>): Promise<void> {
  const client = new Client(endpoints);
  for (const story of STORIES) {
    const { run } = await client.startRun(story.agent, story.repo);
    await play(story, { provider, pause, baseUrl: `${endpoints.proxy}/${story.agent}~${run}/anthropic` });
  }
  // An observing plugin answers after the exchange has ended.
  while ((await client.status()).inFlight > 0) await setTimeout(10);
}

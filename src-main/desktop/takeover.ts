import { setTimeout } from 'node:timers/promises';
import type { Endpoints } from '../contract/api.ts';
import { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import { isHomeLocked } from '../home/lock.ts';
import type { Home } from '../home/paths.ts';
import { WaitingRoom } from '../proxy/waiting-room.ts';
import type { ServiceOptions } from '../service.ts';

const POLL_MS = 10;

/**
 * Waits until the headless service has let go of the home, and gives what ours needs to go on in its place.
 * Gives nothing if it was stopped meanwhile: then the app ends too, as it would have a moment later.
 */
export async function takeOver(home: Home, headless: Endpoints): Promise<Partial<ServiceOptions> | undefined> {
  const client = new Client(headless);
  let legacy;
  try {
    while (!legacy) legacy = await client.takeOver();
  } catch (error) {
    if (error instanceof GatehouseError) throw error;
    return undefined;
  }
  const room = new WaitingRoom();
  await room.open(portOf(headless.proxy));
  while (isHomeLocked(home)) await setTimeout(POLL_MS);
  // With the same control port and token, open pages and scripts go on too.
  return { controlPort: portOf(headless.control), inherited: { ...legacy, room, token: headless.token } };
}

function portOf(url: string): number {
  return Number(new URL(url).port || 80);
}

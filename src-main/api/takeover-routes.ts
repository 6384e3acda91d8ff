import { setTimeout } from 'node:timers/promises';
import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { GatehouseError } from '../contract/errors.ts';
import type { Legacy } from '../contract/takeover.ts';
import { warn } from '../home/log.ts';
import type { Parts } from '../operations/parts.ts';

/** Then the answer is `null`, and the app asks again: no client waits for a head for ever. */
const PATIENCE_MS = 20_000;
const POLL_MS = 20;
/** The moment just after a reply is the worst one: an agent at work sends its next request then. */
const QUIET_MS = 1000;
/** For a request on a connection that was accepted just before the port closed. */
const STRAGGLER_MS = 100;

/** Gives the proxy's port up to the app, once nothing has passed through it for a moment. */
export function takeoverRoutes(parts: Parts): Hono {
  const { traffic, httpsProxy, runs } = parts;
  const busy = (): boolean => traffic.inFlight > 0 || httpsProxy.openTunnels > 0;
  let given = false;

  async function leave(): Promise<void> {
    do await setTimeout(STRAGGLER_MS);
    while (busy());
    warn('The Gatehouse app has taken over.');
    await parts.stop();
  }

  return new Hono().post('/takeover', async (c) => {
    const { socket } = (c.env as HttpBindings).incoming;
    if (parts.status().shell !== 'headless') {
      throw new GatehouseError('conflict', 'Only a headless service can be taken over.');
    }
    const deadline = performance.now() + PATIENCE_MS;
    for (let lastBusy = performance.now(); performance.now() - lastBusy < QUIET_MS;) {
      await setTimeout(POLL_MS);
      if (busy()) lastBusy = performance.now();
      // An app that has quit meanwhile would leave the port dead.
      if (socket.destroyed || given || performance.now() > deadline) return c.json(null);
    }
    given = true;
    parts.closePort();
    void leave();
    return c.json({ runs: runs.all(), grants: httpsProxy.grants() } satisfies Legacy);
  });
}

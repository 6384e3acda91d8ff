import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Verification } from '../contract/api.ts';
import { settingsSchema } from '../contract/policy.ts';
import type { PluginVitals } from '../contract/setup.ts';
import { INSTALL } from '../home/install.ts';
import type { Home } from '../home/paths.ts';
import type { Parts } from '../operations/parts.ts';
import { changeSettings } from '../operations/plugin-settings.ts';
import { bodyOf, nameIn, passphraseOf } from './requests.ts';

const settingsChangeSchema = z.strictObject({ settings: settingsSchema });

export function controlRoutes(parts: Parts): Hono {
  const { keeper, host } = parts;
  const routes = new Hono();

  // Unlike `GET /plugins` it hashes no folder, so a page can poll it.
  routes.get('/plugins/vitals', (c) =>
    c.json(
      keeper.policy.plugins.map((pin): PluginVitals => {
        const { health, times } = host.runnerOf(pin);
        return { alias: pin.alias, ...health, timing: times.summary() };
      }),
    ),
  );
  routes.put('/plugins/:plugin/settings', async (c) => {
    const { settings } = await bodyOf(c, settingsChangeSchema);
    await changeSettings(parts, nameIn(c, 'plugin'), settings, passphraseOf(c));
    return c.json(parts.status());
  });

  let verifying: Promise<Verification> | undefined;
  routes.post('/verify', async (c) => {
    verifying ??= verifyInThread(parts.home).finally(() => (verifying = undefined));
    return c.json(await verifying);
  });
  return routes;
}

/** It reads the whole record, which would stall the proxy here and the feed on the record's own threads. */
async function verifyInThread(home: Home): Promise<Verification> {
  const worker = new Worker(INSTALL.verifier, { workerData: home });
  const answer = once(worker, 'message');
  worker.unref();
  return ((await answer) as [Verification])[0];
}

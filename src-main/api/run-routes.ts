import { Hono } from 'hono';
import { z } from 'zod';
import { nameSchema } from '../contract/manifest.ts';
import { networkSettingsSchema } from '../contract/network.ts';
import type { Parts } from '../operations/parts.ts';
import { bodyOf, nameIn } from './requests.ts';

const runSchema = z.strictObject({ agent: nameSchema, folder: z.string().min(1).max(4096) });

export function runRoutes(parts: Parts): Hono {
  const { runs, httpsProxy } = parts;
  const routes = new Hono();
  routes.post('/runs', async (c) => {
    const { agent, folder } = await bodyOf(c, runSchema);
    return c.json({ run: await runs.start(agent, folder) });
  });
  routes.put('/runs/:run/network', async (c) => {
    runs.get(nameIn(c, 'run')).network = await bodyOf(c, networkSettingsSchema);
    return c.json({});
  });
  routes.post('/runs/:run/https-proxy', async (c) => {
    const run = nameIn(c, 'run');
    return c.json(await httpsProxy.admit(runs.get(run).agent, run, parts.status().proxy));
  });
  return routes;
}

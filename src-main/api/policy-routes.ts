import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { nameSchema, stageSchema } from '../contract/manifest.ts';
import { digestSchema, settingsSchema, type Policy } from '../contract/policy.ts';
import { allowItems } from '../operations/allow.ts';
import type { Parts } from '../operations/parts.ts';
import { listPlugins, pinPlugin } from '../operations/pinning.ts';
import { previewPin } from '../plugin-host/pins.ts';
import { arm, disarm, revokeExceptions, setConfig, setProvider, unpin, type Change } from '../policy/changes.ts';
import { bodyOf, nameIn, passphraseOf } from './requests.ts';

// Strict throughout: a misspelt "plugin" must not disarm them all.
export const armSchema = z.strictObject({ plugin: nameSchema.optional(), stages: z.array(stageSchema).optional() });
const configSchema = z.strictObject({ value: z.union([z.string(), z.array(z.string())]) });
const providerSchema = z.strictObject({ url: z.string() });
const previewSchema = z.strictObject({ source: z.string().min(1) });
const pinSchema = previewSchema.extend({
  digest: digestSchema.optional(),
  alias: nameSchema.optional(),
  settings: settingsSchema.optional(),
});
const allowSchema = z.strictObject({ exchange: z.string(), item: z.string().optional() });
const passphraseSchema = z.strictObject({ passphrase: z.string().min(1).max(1024).nullable() });

export function policyRoutes(parts: Parts): Hono {
  const { keeper } = parts;
  const routes = new Hono();
  const thenStatus = async (c: Context, done: Promise<void>): Promise<Response> => {
    await done;
    return c.json(parts.status());
  };
  const change = (c: Context, edit: (policy: Policy) => Change): Promise<Response> =>
    thenStatus(c, keeper.change(edit, passphraseOf(c)));

  routes.get('/policy', (c) => c.json(keeper.verifiedPolicy()));
  routes.get('/policy/acts', (c) => c.json(keeper.acts));
  routes.post('/policy/reset', (c) => thenStatus(c, keeper.reset(passphraseOf(c))));
  routes.put('/config/:key', async (c) => {
    const { value } = await bodyOf(c, configSchema);
    return change(c, (policy) => setConfig(policy, c.req.param('key'), value));
  });
  routes.put('/providers/:provider', async (c) => {
    const { url } = await bodyOf(c, providerSchema);
    return change(c, (policy) => setProvider(policy, nameIn(c, 'provider'), url));
  });
  for (const [path, edit] of [
    ['/arm', arm],
    ['/disarm', disarm],
  ] as const) {
    routes.post(path, async (c) => {
      const request = await bodyOf(c, armSchema);
      return change(c, (policy) => edit(policy, request));
    });
  }

  routes.get('/plugins', async (c) => c.json(await listPlugins(parts)));
  routes.post('/plugins/preview', async (c) => c.json(await previewPin((await bodyOf(c, previewSchema)).source)));
  routes.post('/plugins', async (c) => c.json(await pinPlugin(parts, await bodyOf(c, pinSchema), passphraseOf(c))));
  routes.delete('/plugins/:alias', (c) => change(c, (policy) => unpin(policy, c.req.param('alias'))));

  routes.get('/exceptions', (c) => c.json(keeper.policy.exceptions));
  routes.post('/exceptions', async (c) => {
    const { exchange, item } = await bodyOf(c, allowSchema);
    return c.json(await allowItems(parts, exchange, item, passphraseOf(c)));
  });
  routes.delete('/exceptions/:id', (c) =>
    change(c, (policy) => revokeExceptions(policy, c.req.param('id').toLowerCase())),
  );

  routes.post('/key/unlock', (c) => thenStatus(c, keeper.unlockKey(passphraseOf(c))));
  routes.put('/key/passphrase', async (c) => {
    const { passphrase } = await bodyOf(c, passphraseSchema);
    return thenStatus(c, keeper.setPassphrase(passphraseOf(c), passphrase));
  });
  return routes;
}

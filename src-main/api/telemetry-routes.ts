import { Hono } from 'hono';
import { z } from 'zod';
import { GatehouseError } from '../contract/errors.ts';
import type { TelemetryChange } from '../contract/telemetry.ts';
import type { Parts } from '../operations/parts.ts';
import { bodyOf, passphraseOf } from './requests.ts';

const changeSchema = z.strictObject({
  endpoint: z.string().max(2048).nullable().optional(),
  content: z.boolean().optional(),
  headers: z.string().max(16_384).optional(),
});
const valueSchema = z.strictObject({ value: z.string().max(16_384) });

const CONFIG_KEYS: Record<string, (value: string) => TelemetryChange> = {
  'telemetry.endpoint': (value) => ({ endpoint: /^(off)?$/i.test(value.trim()) ? null : value }),
  'telemetry.headers': (headers) => ({ headers }),
  'telemetry.content': (value) => {
    const { data: content } = z.stringbool().safeParse(value.trim());
    if (content === undefined) throw new GatehouseError('invalid', 'telemetry.content must be on or off.');
    return { content };
  },
};

export function telemetryRoutes({ telemetry, status }: Parts): Hono {
  const routes = new Hono();
  routes.get('/telemetry', (c) => c.json(telemetry.status));
  routes.patch('/telemetry', async (c) => {
    await telemetry.change(await bodyOf(c, changeSchema), passphraseOf(c));
    return c.json(telemetry.status);
  });
  for (const [key, changeOf] of Object.entries(CONFIG_KEYS)) {
    routes.put(`/config/${key}`, async (c) => {
      await telemetry.change(changeOf((await bodyOf(c, valueSchema)).value), passphraseOf(c));
      return c.json(status());
    });
  }
  return routes;
}

import { Hono, type Context } from 'hono';
import { z } from 'zod';
import type { ForgetTarget } from '../contract/erasing.ts';
import { nameSchema } from '../contract/manifest.ts';
import type { Parts } from '../operations/parts.ts';
import { patiently } from './patiently.ts';
import { bodyOf, checked, passphraseOf, recordedBytes } from './requests.ts';

const id = z.string().min(1).max(500);
const sideSchema = z.enum(['request', 'response']);
const itemSchema = z.strictObject({ exchange: id, side: sideSchema.default('request'), item: id });
const sessionSchema = z
  .strictObject({ session: id.nullable(), agent: nameSchema.optional() })
  .refine(({ session, agent }) => session !== null || agent !== undefined, 'With no session, name the agent');

export function erasingRoutes({ eraser, recorder }: Parts): Hono {
  const routes = new Hono();
  routes.get('/storage', async (c) => c.json(await eraser.storage()));
  routes.post('/forget/preview', async (c) => patiently(c, eraser.preview(await targetOf(c))));
  routes.post('/forget', async (c) => patiently(c, eraser.forget(await targetOf(c), passphraseOf(c))));
  routes.get('/exchanges/:id/:side/remains', async (c) => {
    const body = await recorder.query('body', c.req.param('id'), checked(sideSchema, c.req.param('side')), 'remains');
    return recordedBytes(c, body);
  });
  return routes;
}

async function targetOf(context: Context): Promise<ForgetTarget> {
  const body = await bodyOf(context, z.looseObject({}));
  return 'exchange' in body || 'item' in body ? checked(itemSchema, body) : checked(sessionSchema, body);
}

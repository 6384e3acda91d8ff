import { Hono } from 'hono';
import { z } from 'zod';
import { PARTS } from '../contract/insight.ts';
import type { Insights } from '../insight/insights.ts';
import type { Parts } from '../operations/parts.ts';
import { checked, recordedBytes } from './requests.ts';

const pageSchema = z.object({ id: z.string(), part: z.enum(PARTS), page: z.coerce.number().int().nonnegative() });
const itemSchema = z.object({ id: z.string(), side: z.enum(['request', 'response']), item: z.string() });
const sessionSchema = z.strictObject({ session: z.string().min(1) });

export function insightRoutes({ recorder }: Parts): Hono {
  const ask = <Name extends keyof Insights>(name: Name, question: Parameters<Insights[Name]>[1]): Promise<unknown> =>
    recorder.query('insight', name, question);

  const routes = new Hono();
  for (const name of ['view', 'results', 'changes'] as const) {
    routes.get(`/exchanges/:id/${name}`, async (c) => c.json(await ask(name, c.req.param('id'))));
  }
  routes.get('/exchanges/:id/steps/:part/:page', async (c) =>
    c.json(await ask('steps', checked(pageSchema, c.req.param()))),
  );
  routes.get('/exchanges/:id/miss/:after', async (c) => c.json(await ask('miss', c.req.param())));
  routes.get('/exchanges/:id/:side/:item/text', async (c) =>
    c.json(await ask('text', checked(itemSchema, c.req.param()))),
  );
  routes.get('/exchanges/:id/:side/:item/image', async (c) =>
    recordedBytes(c, await ask('image', checked(itemSchema, c.req.param()))),
  );
  routes.get('/tokens', async (c) => c.json(await ask('tokens', checked(sessionSchema, c.req.query()).session)));
  return routes;
}

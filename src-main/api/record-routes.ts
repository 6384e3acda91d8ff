import { Hono } from 'hono';
import { z } from 'zod';
import { FILTER_FIELDS } from '../contract/filter.ts';
import type { Parts } from '../operations/parts.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { checked, recordedBytes } from './requests.ts';

const cursor = z.coerce.number().int().nonnegative().optional();
const querySchema = z.strictObject({
  filter: z.string().optional(),
  before: cursor,
  after: cursor,
  limit: z.coerce.number().int().min(1).max(1000).optional(),
});

const sessionsSchema = z.strictObject({ limit: z.coerce.number().int().min(1).max(5000).default(50) });
const valuesSchema = z.strictObject({ field: z.enum(FILTER_FIELDS) });

export function recordRoutes({ recorder }: Parts): Hono {
  const routes = new Hono();
  routes.get('/exchanges', async (c) => {
    const query = checked(querySchema, c.req.query());
    checkFilter(query.filter ?? '');
    return c.json(await recorder.query('list', query));
  });
  routes.get('/exchanges/:id', async (c) => c.json(await recorder.query('detail', c.req.param('id'))));
  routes.get('/sessions', async (c) =>
    c.json(await recorder.query('sessions', checked(sessionsSchema, c.req.query()).limit)),
  );
  routes.get('/sessions/:id/subagents', async (c) => c.json(await recorder.query('subagents', c.req.param('id'))));
  routes.get('/filter-values', async (c) =>
    c.json(await recorder.query('filterValues', checked(valuesSchema, c.req.query()).field)),
  );
  for (const side of ['request', 'response'] as const) {
    routes.get(`/exchanges/:id/${side}`, async (c) =>
      recordedBytes(c, await recorder.query('body', c.req.param('id'), side)),
    );
  }
  return routes;
}

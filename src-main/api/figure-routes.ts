import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { z } from 'zod';
import type { AuditEvent, AuditQuery } from '../contract/figures.ts';
import type { Parts } from '../operations/parts.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { openEventStream } from './events.ts';
import { bodyOf, checked, type Env } from './requests.ts';

const statsSchema = z.strictObject({ filter: z.string().default('') });
const auditSchema = statsSchema.extend({ last: z.coerce.number().int().nonnegative().optional() });
const markSchema = z.strictObject({
  falsePositive: z.boolean(),
  violation: z.string().optional(),
  item: z.string().optional(),
  guardrail: z.string().optional(),
});

export function figureRoutes(parts: Parts): Hono<Env> {
  const { statistics } = parts;
  const routes = new Hono<Env>();
  routes.get('/stats', async (c) => c.json(await statistics.figures(checked(statsSchema, c.req.query()).filter)));
  routes.get('/audit', async (c) => c.json(await statistics.events(checked(auditSchema, c.req.query()))));
  routes.get('/audit/live', (c) => {
    const query = checked(auditSchema, c.req.query());
    checkFilter(query.filter);
    streamAudit(parts, c.env.outgoing, query);
    return RESPONSE_ALREADY_SENT;
  });
  routes.get('/exchanges/:id/violations', async (c) => c.json(await statistics.violations(c.req.param('id'))));
  routes.patch('/exchanges/:id/violations', async (c) =>
    c.json(await statistics.mark(c.req.param('id'), await bodyOf(c, markSchema))),
  );
  return routes;
}

/** It listens before it reads the record, so that nothing falls between the two. */
function streamAudit({ statistics, audit, recorder }: Parts, response: ServerResponse, query: AuditQuery): void {
  const { filter = '' } = query;
  const send = openEventStream(response);
  const fromRecord = new Set<string>();
  let sending = Promise.resolve();
  const inTurn = (step: () => Promise<void>): void => {
    sending = sending.then(step).catch(() => void response.destroy());
  };
  const offer = (event: AuditEvent): void =>
    inTurn(async () => {
      if (fromRecord.has(event.id)) return;
      if (filter === '' || (await recorder.query('matching', filter, [event.seq])).length > 0) send([event]);
    });

  response.flushHeaders();
  audit.on('event', offer);
  response.once('close', () => audit.off('event', offer));
  inTurn(async () => {
    for (const event of await statistics.events(query)) {
      fromRecord.add(event.id);
      send([event]);
      if (response.writableNeedDrain) await new Promise((resolve) => response.once('drain', resolve));
    }
  });
}

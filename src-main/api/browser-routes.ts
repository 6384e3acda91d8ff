import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { LRUCache } from 'lru-cache';
import { windowUrl } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';

const LINK_LIFE_MS = 60_000;

/**
 * A browser keeps the address that it was started with on its command line, which other users can read. So it is
 * given a link that leads to the token once. With whole paths, because the link lies outside `/api`.
 */
export function browserRoutes(token: string): Hono {
  const tickets = new LRUCache<string, true>({ max: 100, ttl: LINK_LIFE_MS });
  const routes = new Hono();
  routes.post('/api/browser-link', (c) => {
    const ticket = randomUUID();
    tickets.set(ticket, true);
    return c.json({ path: `/open/${ticket}` });
  });
  routes.get('/open/:ticket', (c) => {
    const ticket = c.req.param('ticket');
    if (tickets.has(ticket) && tickets.delete(ticket)) return c.redirect(windowUrl({ control: '', token }));
    throw new GatehouseError(
      'not_found',
      'This link was used already, or is over a minute old. Open the address that was printed.',
    );
  });
  return routes;
}

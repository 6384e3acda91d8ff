import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { GatehouseError } from '../contract/errors.ts';
import type { DesktopShell, Parts } from '../operations/parts.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { streamEvents } from './events.ts';
import type { Env } from './requests.ts';

export function serviceRoutes(parts: Parts): Hono<Env> {
  const desktop = (): DesktopShell => {
    if (parts.desktop) return parts.desktop;
    throw new GatehouseError('conflict', 'This service is headless; only the desktop app can do that.');
  };
  const routes = new Hono<Env>();
  routes.get('/status', (c) => c.json(parts.status()));
  routes.get('/events', (c) => {
    const filter = c.req.query('filter')?.trim() ?? '';
    // A bad filter is refused now, and not by a stream that ends at its first event.
    checkFilter(filter);
    streamEvents(parts, c.env.outgoing, filter, c.req.query('window') === '1');
    return RESPONSE_ALREADY_SENT;
  });
  routes.post('/stop', (c) => {
    c.env.outgoing.once('close', () => void parts.stop());
    return c.json(null);
  });
  routes.post('/desktop/show', (c) => c.json(desktop().showWindow() ?? null));
  routes.post('/desktop/choose-folder', async (c) => c.json({ folder: await desktop().chooseFolder() }));
  return routes;
}

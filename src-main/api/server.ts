import { timingSafeEqual } from 'node:crypto';
import { createServer, type Server } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { ERROR_CODE_HEADER } from '../contract/api.ts';
import { ERROR_STATUS, GatehouseError, messageOf } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';
import { warn } from '../home/log.ts';
import type { DesktopShell, Parts } from '../operations/parts.ts';
import { foreignCaller } from '../proxy/loopback.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { sha256 } from '../signing/digest.ts';
import { agentRoutes } from './agent-routes.ts';
import { askingRoutes } from './asking-routes.ts';
import { controlRoutes } from './control-routes.ts';
import { erasingRoutes } from './erasing-routes.ts';
import { streamEvents } from './events.ts';
import { exportRoutes } from './export-routes.ts';
import { figureRoutes } from './figure-routes.ts';
import { insightRoutes } from './insight-routes.ts';
import { policyRoutes } from './policy-routes.ts';
import { recordRoutes } from './record-routes.ts';
import { rehearsalRoutes } from './rehearsal-routes.ts';
import { runRoutes } from './run-routes.ts';
import { setupRoutes } from './setup-routes.ts';
import { submissionRoutes } from './submission-routes.ts';
import { takeoverRoutes } from './takeover-routes.ts';
import { traceRoutes } from './trace-routes.ts';
import { telemetryRoutes } from './telemetry-routes.ts';

const SAFETY_HEADERS = new Map([
  [
    'content-security-policy',
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
      "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'no-referrer'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['cache-control', 'no-store'],
]);

type App = Hono<{ Bindings: HttpBindings }>;

/** The control API under `/api`, and the window's files, which hold nothing secret, everywhere else. */
export function createControlServer(parts: Parts, token: string): Server {
  const app: App = new Hono();
  app.use(async (c, next) => {
    const { headers, socket } = c.env.incoming;
    const refusal = foreignCaller(headers, socket.localPort);
    if (refusal !== undefined) throw new GatehouseError('foreign', refusal);
    await next();
  });
  app.use('/api/*', async (c, next) => {
    const given = /^bearer (.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
    if (!timingSafeEqual(sha256(given), sha256(token))) {
      throw new GatehouseError(
        'unauthorized',
        'The API needs "Authorization: Bearer" with the token of the running service.',
      );
    }
    await next();
  });
  const storing = ['/api/plugins/*', '/api/telemetry', '/api/config/*', '/api/policy/reset'];
  app.on(['POST', 'PUT', 'PATCH'], storing, (_c, next) => parts.leftovers.after(next));
  for (const routes of [figureRoutes, telemetryRoutes]) app.route('/api', routes(parts));
  for (const routes of [recordRoutes, policyRoutes, agentRoutes, runRoutes, submissionRoutes])
    app.route('/api', routes(parts));
  app.route('/api', insightRoutes(parts));
  app.route('/api', traceRoutes(parts)).route('/', exportRoutes(parts));
  app.route('/api', askingRoutes(parts));
  app.route('/api', erasingRoutes(parts));
  app.route('/api', rehearsalRoutes(parts));
  for (const routes of [controlRoutes, setupRoutes, takeoverRoutes]) app.route('/api', routes(parts, token));
  addServiceRoutes(app, parts);
  app.get('*', serveStatic({ root: INSTALL.renderer }));
  app.notFound((c) => {
    throw new GatehouseError('not_found', `There is no ${c.req.method} ${c.req.path} here.`);
  });
  app.onError((error, c) => {
    if (!(error instanceof GatehouseError)) warn(`${c.req.method} ${c.req.path} failed: ${messageOf(error)}`);
    const code = error instanceof GatehouseError ? error.code : 'unavailable';
    return c.json({ error: messageOf(error) }, ERROR_STATUS[code], { [ERROR_CODE_HEADER]: code });
  });

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return createServer((request, response) => void listener(request, response.setHeaders(SAFETY_HEADERS)));
}

function addServiceRoutes(app: App, parts: Parts): void {
  const desktop = (): DesktopShell => {
    if (parts.desktop) return parts.desktop;
    throw new GatehouseError('conflict', 'This service is headless; only the desktop app can do that.');
  };
  app.get('/api/status', (c) => c.json(parts.status()));
  app.get('/api/events', (c) => {
    const filter = c.req.query('filter')?.trim() ?? '';
    // A bad filter is refused now, and not by a stream that ends at its first event.
    checkFilter(filter);
    streamEvents(parts, c.env.outgoing, filter, c.req.query('window') === '1');
    return RESPONSE_ALREADY_SENT;
  });
  app.post('/api/stop', (c) => {
    c.env.outgoing.once('close', () => void parts.stop());
    return c.json(null);
  });
  app.post('/api/desktop/show', (c) => c.json(desktop().showWindow() ?? null));
  app.post('/api/desktop/choose-folder', async (c) => c.json({ folder: await desktop().chooseFolder() }));
}

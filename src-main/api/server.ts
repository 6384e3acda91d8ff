import { timingSafeEqual } from 'node:crypto';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Context, type MiddlewareHandler, type Next } from 'hono';
import { ERROR_CODE_HEADER } from '../contract/api.ts';
import { ERROR_STATUS, GatehouseError, messageOf } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';
import { warn } from '../home/log.ts';
import type { Parts } from '../operations/parts.ts';
import { foreignCaller } from '../proxy/loopback.ts';
import { sha256 } from '../signing/digest.ts';
import { agentRoutes } from './agent-routes.ts';
import { askingRoutes } from './asking-routes.ts';
import { browserRoutes } from './browser-routes.ts';
import { controlRoutes } from './control-routes.ts';
import { erasingRoutes } from './erasing-routes.ts';
import { exportRoutes } from './export-routes.ts';
import { figureRoutes } from './figure-routes.ts';
import { insightRoutes } from './insight-routes.ts';
import { policyRoutes } from './policy-routes.ts';
import { recordRoutes } from './record-routes.ts';
import { rehearsalRoutes } from './rehearsal-routes.ts';
import type { Env } from './requests.ts';
import { runRoutes } from './run-routes.ts';
import { serviceRoutes } from './service-routes.ts';
import { setupRoutes } from './setup-routes.ts';
import { submissionRoutes } from './submission-routes.ts';
import { takeoverRoutes } from './takeover-routes.ts';
import { telemetryRoutes } from './telemetry-routes.ts';
import { traceRoutes } from './trace-routes.ts';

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

const API_ROUTES = [
  serviceRoutes,
  setupRoutes,
  takeoverRoutes,
  runRoutes,
  submissionRoutes,
  // Before the policy's, whose `/config/:key` takes every other key.
  telemetryRoutes,
  policyRoutes,
  controlRoutes,
  agentRoutes,
  askingRoutes,
  rehearsalRoutes,
  recordRoutes,
  insightRoutes,
  figureRoutes,
  traceRoutes,
  erasingRoutes,
];

/** These store a plugin's copy or a secret before their change is signed. */
const STORING_PATHS = ['/api/plugins/*', '/api/telemetry', '/api/config/*', '/api/policy/reset'];

/** The control API under `/api`. Elsewhere are the window's files, which hold nothing secret, and one-time downloads. */
export function createControlServer(parts: Parts, token: string): Server {
  const app = new Hono<Env>();
  app.use(refuseForeigners);
  app.use('/api/*', demandToken(token));
  app.on(['POST', 'PUT', 'PATCH'], STORING_PATHS, (_c, next) => parts.leftovers.after(next));
  for (const routes of API_ROUTES) app.route('/api', routes(parts, token) as Hono<Env>);
  app.route('/', exportRoutes(parts));
  app.route('/', browserRoutes(token));
  app.get('*', serveStatic({ root: INSTALL.renderer }));
  app.notFound((c) => {
    throw new GatehouseError('not_found', `There is no ${c.req.method} ${c.req.path} here.`);
  });
  app.onError(answerFailure);

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return createServer((request, response) => void listener(request, response.setHeaders(SAFETY_HEADERS)));
}

async function refuseForeigners(c: Context<Env>, next: Next): Promise<void> {
  const { headers, socket } = c.env.incoming;
  const refusal = foreignCaller(headers, socket.localPort);
  if (refusal !== undefined) throw new GatehouseError('foreign', refusal);
  await next();
}

function demandToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    const given = /^bearer (.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
    if (!timingSafeEqual(sha256(given), sha256(token))) {
      throw new GatehouseError(
        'unauthorized',
        'The API needs "Authorization: Bearer" with the token of the running service.',
      );
    }
    await next();
  };
}

function answerFailure(error: Error, c: Context): Response {
  if (!(error instanceof GatehouseError)) warn(`${c.req.method} ${c.req.path} failed: ${messageOf(error)}`);
  const code = error instanceof GatehouseError ? error.code : 'unavailable';
  return c.json({ error: messageOf(error) }, ERROR_STATUS[code], { [ERROR_CODE_HEADER]: code });
}

import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { AGENT_NAMES, type AgentName } from '../agents/registry.ts';
import { windowUrl } from '../contract/api.ts';
import { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { DemoStatus } from '../contract/setup.ts';
import { commandStatus, installCommand } from '../home/path-command.ts';
import { DemoProcess } from '../operations/demo-process.ts';
import type { Parts } from '../operations/parts.ts';
import { bodyOf, checked, passphraseOf } from './requests.ts';

const consentSchema = z.strictObject({ digest: z.string() });
const agentIn = (c: Context): AgentName => checked(z.enum(AGENT_NAMES), c.req.param('agent'));
/** Loaded on demand, as it brings parsers for every agent's settings. */
const connecting = (): Promise<typeof import('../operations/connecting.ts')> => import('../operations/connecting.ts');

/** What the first minute offers. */
export function setupRoutes(parts: Parts, token: string): Hono {
  const { desktop } = parts;
  const routes = new Hono();
  routes.use('/setup/*', async (_c, next) => {
    if (parts.status().shell === 'demo') {
      throw new GatehouseError('conflict', 'The demo changes nothing on this machine. Do that in Gatehouse itself.');
    }
    await next();
  });

  const agents = async (c: Context): Promise<Response> => {
    const { control, proxy } = parts.status();
    return c.json(await (await connecting()).knownAgents(parts, { client: new Client({ control, token }), proxy }));
  };
  routes.get('/setup/agents', agents);
  routes.post('/setup/agents/:agent/preview', async (c) =>
    c.json((await (await connecting()).planFor(parts, agentIn(c))).preview),
  );
  routes.put('/setup/agents/:agent', async (c) => {
    const { digest } = await bodyOf(c, consentSchema);
    await (await connecting()).connectAgent(parts, agentIn(c), digest, passphraseOf(c));
    return agents(c);
  });
  routes.delete('/setup/agents/:agent', async (c) => {
    (await connecting()).disconnectAgent(parts, agentIn(c));
    return agents(c);
  });

  routes.get('/setup/command', (c) => c.json(commandStatus()));
  routes.post('/setup/command', (c) => c.json(installCommand()));

  const demo = new DemoProcess();
  const demoStatus = async (): Promise<DemoStatus> => ({ url: demo.ready ? windowUrl(await demo.ready) : null });
  routes.get('/setup/demo', async (c) => c.json(await demoStatus()));
  routes.post('/setup/demo', async (c) => {
    const endpoints = await demo.start(() => desktop?.demoWindow.close());
    desktop?.demoWindow.show(endpoints, () => void demo.stop());
    return c.json(await demoStatus());
  });
  routes.delete('/setup/demo', async (c) => {
    await demo.stop();
    return c.json(await demoStatus());
  });
  return routes;
}

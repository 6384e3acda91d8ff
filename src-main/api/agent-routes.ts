import { Hono, type Context } from 'hono';
import { z } from 'zod';
import type { AgentSummary } from '../contract/api.ts';
import { warn } from '../home/log.ts';
import type { Parts } from '../operations/parts.ts';
import { setAgentGuardrails } from '../policy/changes.ts';
import { describeGuardrails, resolveGuardrails } from '../policy/guardrails.ts';
import { bodyOf, nameIn, passphraseOf } from './requests.ts';

const guardrailsSchema = z.object({ guardrails: z.array(z.string()) });

export function agentRoutes(parts: Parts): Hono {
  const { keeper, recorder } = parts;
  const routes = new Hono();
  const guardrails = (c: Context): Response => c.json(describeGuardrails(keeper.policy, nameIn(c, 'agent')));
  const inherit = async (c: Context): Promise<Response> => {
    await keeper.change((policy) => setAgentGuardrails(policy, nameIn(c, 'agent'), null), passphraseOf(c));
    return guardrails(c);
  };

  routes.get('/agents', async (c) => {
    const seen = new Map((await recorder.query('agents')).map(({ agent, at }) => [agent, new Date(at).toJSON()]));
    const configured = Object.keys(keeper.policy.agentGuardrails);
    const ids = [...new Set([...seen.keys(), ...configured])].toSorted();
    return c.json(
      ids.map((id): AgentSummary => ({ id, lastSeen: seen.get(id) ?? null, ownGuardrails: configured.includes(id) })),
    );
  });
  routes.delete('/agents/:agent', inherit);
  routes.get('/agents/:agent/guardrails', guardrails);
  routes.delete('/agents/:agent/guardrails', inherit);
  routes.patch('/agents/:agent/guardrails', async (c) => {
    const agent = nameIn(c, 'agent');
    const typed = (await bodyOf(c, guardrailsSchema)).guardrails;
    await keeper.change((policy) => {
      const { ids, unknown } = resolveGuardrails(policy, typed);
      for (const id of unknown) warn(`Skipped the unknown guardrail "${id}" for the agent ${agent}`);
      return setAgentGuardrails(policy, agent, ids);
    }, passphraseOf(c));
    return guardrails(c);
  });

  return routes;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { named } from '../contract/names.ts';
import { policySchema } from '../contract/policy.ts';
import type { Home } from '../home/paths.ts';
import { actFiles } from '../policy/acts.ts';
import { digestOf } from '../signing/digest.ts';
import { parseSignedFile } from '../signing/signed-file.ts';
import { refusal, type CheckedContent } from './checked-content.ts';

const actSchema = z.object({ at: z.string(), policy: policySchema });

export interface PolicyExcerpt {
  type: 'policy';
  act: number;
  /** Of the whole act, which its owner can still choose to show. */
  hash: string;
  /** `null` once a reset has set the act aside. */
  inForce: object | null;
}

/**
 * Of each act that was in force, what bore on these exchanges. A whole act would give away other sessions'
 * exceptions, other agents, the providers' addresses and the plugins' settings.
 */
export function policyExcerpts(home: Home, content: CheckedContent): PolicyExcerpt[] {
  const witnessed = content.record
    .notices()
    .flatMap(({ seq, entry }) => (entry.type === 'act' ? { ...entry, place: seq } : []));
  const witnesses = Map.groupBy(witnessed, ({ seq }) => seq);
  const agentsUnder = new Map<(typeof witnessed)[number], Set<string>>();
  const ids = new Set<string>();
  for (const seq of content.exchanges) {
    const { request } = content.load(seq);
    // A reset starts the numbers again, so the act meant is the last one of that number before the request.
    const namesakes = witnesses.get(request?.act ?? 0) ?? [];
    const act = namesakes.findLast(({ written }) => written <= (request?.at ?? '')) ?? namesakes[0];
    if (request) ids.add(request.id);
    if (request && act) agentsUnder.getOrInsert(act, new Set()).add(request.agent);
  }

  const files = actFiles(home.acts).toSorted();
  return [...agentsUnder].map(([witness, agents]) => {
    const { seq: act, hash, place } = witness;
    const name = files[act - 1];
    const file = name === undefined ? undefined : parseSignedFile(readFileSync(join(home.acts, name)), actSchema);
    if (!file || digestOf(file.bytes) !== hash) {
      if (witnesses.get(1)?.some((reset) => reset.place > place)) return { type: 'policy', act, hash, inForce: null };
      throw refusal(`act ${act} was edited or removed`);
    }
    const { failMode, plan, plugins, agentGuardrails, defaultGuardrails, exceptions } = file.document.policy;
    const inForce = {
      since: file.document.at,
      failMode,
      plan,
      plugins: plugins.map(({ alias, digest, armed, manifest: { name, version, stages } }) => ({
        alias,
        name,
        version,
        digest,
        stages,
        armed,
      })),
      guardrails: Object.fromEntries(
        [...agents].map((agent) => [agent, named(agentGuardrails, agent) ?? defaultGuardrails]),
      ),
      exceptions: exceptions.filter(({ exchange }) => ids.has(exchange)),
    };
    return { type: 'policy', act, hash, inForce };
  });
}

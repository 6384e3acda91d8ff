import type { AgentGuardrails } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Guardrail } from '../contract/manifest.ts';
import { named } from '../contract/names.ts';
import { planAllows } from '../contract/plans.ts';
import type { Pin, Policy } from '../contract/policy.ts';

interface Listed extends Guardrail {
  /** `alias/id`, as the policy spells it. */
  fullId: string;
  /** The bare id where that is unambiguous. */
  shownId: string;
}

export const fullId = (alias: string, id: string): string => `${alias}/${id}`;

/** With no agent, the default set. */
function chosenBy(policy: Policy, agent: string | undefined): string[] {
  return (agent === undefined ? undefined : named(policy.agentGuardrails, agent)) ?? policy.defaultGuardrails;
}

/** A plugin's guardrails that are switched on for an agent, split by whether the plan lets them run. */
export function guardrailsFor(
  policy: Policy,
  pin: Pin,
  agent: string | undefined,
): { running: Guardrail[]; locked: Guardrail[] } {
  const chosen = chosenBy(policy, agent);
  const enabled = pin.manifest.guardrails.filter(({ id }) => chosen.includes(fullId(pin.alias, id)));
  return {
    running: enabled.filter(({ plan }) => planAllows(policy.plan, plan)),
    locked: enabled.filter(({ plan }) => !planAllows(policy.plan, plan)),
  };
}

function listGuardrails(policy: Policy): Listed[] {
  const all = policy.plugins.flatMap(({ alias, manifest }) =>
    manifest.guardrails.map((guardrail) => ({ ...guardrail, fullId: fullId(alias, guardrail.id) })),
  );
  const byId = Map.groupBy(all, ({ id }) => id);
  return all.map((each) => ({ ...each, shownId: byId.get(each.id)?.length === 1 ? each.id : each.fullId }));
}

export function describeGuardrails(policy: Policy, agent: string): AgentGuardrails {
  const all = listGuardrails(policy);
  const chosen = chosenBy(policy, agent);
  const idsWhere = (test: (each: Listed) => boolean): string[] => all.filter(test).map(({ shownId }) => shownId);
  return {
    enabledGuardrails: idsWhere((each) => chosen.includes(each.fullId)),
    availableGuardrails: idsWhere(({ plan }) => planAllows(policy.plan, plan)),
    lockedGuardrails: idsWhere(({ plan }) => !planAllows(policy.plan, plan)),
    guardrailDescriptions: Object.fromEntries(all.map(({ shownId, title }) => [shownId, title])),
  };
}

/** Turns what a user typed into full ids. A locked or ambiguous id is an error; unknown ones are set apart. */
export function resolveGuardrails(policy: Policy, typed: readonly string[]): { ids: string[]; unknown: string[] } {
  const all = listGuardrails(policy);
  const ids = new Set<string>();
  const unknown: string[] = [];
  for (const given of typed) {
    const wanted = given.trim().toLowerCase();
    const matches = all.filter((each) => each.fullId === wanted || each.id === wanted);
    const [match] = matches;
    if (matches.length > 1) {
      const choices = matches.map((each) => each.fullId).join(' or ');
      throw new GatehouseError('invalid', `Several plugins have a guardrail "${wanted}". Name it as ${choices}.`);
    }
    if (!match) unknown.push(given);
    else if (planAllows(policy.plan, match.plan)) ids.add(match.fullId);
    else throw lockedError(match);
  }
  return { ids: [...ids].toSorted(), unknown };
}

function lockedError({ id, plan = 'free' }: Guardrail): GatehouseError {
  const name = id.charAt(0).toUpperCase() + id.slice(1).replaceAll('_', ' ');
  return new GatehouseError('locked_by_plan', `${name} guardrail requires ${plan.toUpperCase()} plan or higher`);
}

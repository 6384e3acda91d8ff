/** Every change that a user can make to the policy, as a pure function of the policy before it. */

import type { ArmRequest } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Stage } from '../contract/exchange.ts';
import { failModeSchema, planSchema, type Exception, type Pin, type Policy } from '../contract/policy.ts';
import { withLimit } from '../contract/retention.ts';
import { parseBaseUrl } from './base-url.ts';
import { fullId, resolveGuardrails } from './guardrails.ts';

export interface Change {
  summary: string;
  policy: Policy;
}

export function pinNamed(policy: Policy, alias: string): Pin {
  const pin = policy.plugins.find((each) => each.alias === alias);
  if (pin) return pin;
  throw new GatehouseError('not_found', `No plugin is pinned as "${alias}". See \`gatehouse plugin list\`.`);
}

export function setProvider(policy: Policy, name: string, typed: string): Change {
  const base = parseBaseUrl(typed, {
    notHttp: 'A provider needs an http or https URL, such as https://api.anthropic.com.',
    notBare:
      "Leave credentials, query and fragment out of a provider's URL: Gatehouse holds no keys. The agent sends its own.",
  });
  return {
    summary: `Set provider ${name} to ${base}`,
    policy: { ...policy, providers: { ...policy.providers, [name]: base } },
  };
}

export function setConfig(policy: Policy, key: string, value: unknown): Change {
  const changed = (part: Partial<Policy>, shown: string): Change => ({
    summary: `Set ${key} to ${shown}`,
    policy: { ...policy, ...part },
  });
  switch (key) {
    case 'failMode': {
      const failMode = oneOf(key, failModeSchema.options, value);
      return changed({ failMode }, failMode);
    }
    case 'askMe': {
      const choice = oneOf(key, ['on', 'off'], value);
      return changed({ askMe: choice === 'on' }, choice);
    }
    case 'plan': {
      const plan = oneOf(key, planSchema.options, value);
      return changed({ plan }, plan);
    }
    case 'defaultGuardrails': {
      // A list, as JSON or as typed on a command line.
      const { ids, unknown } = resolveGuardrails(policy, String(value).match(/[^\s,"[\]]+/g) ?? []);
      if (unknown.length > 0) throw new GatehouseError('invalid', `No pinned plugin has a guardrail "${unknown[0]}".`);
      return changed({ defaultGuardrails: ids }, ids.join(', ') || 'none');
    }
    case 'retentionDays':
    case 'retentionSize': {
      const [retention, shown] = withLimit(policy.retention, key, value);
      return changed({ retention }, shown);
    }
    default:
      throw new GatehouseError(
        'invalid',
        `"${key}" is not a setting. Use askMe, failMode, plan, defaultGuardrails, retentionDays, retentionSize, or telemetry.endpoint, .headers or .content.`,
      );
  }
}

function oneOf<Choice extends string>(key: string, choices: readonly Choice[], value: unknown): Choice {
  const choice = choices.find((each) => typeof value === 'string' && each === value.toLowerCase());
  if (choice) return choice;
  throw new GatehouseError('invalid', `${key} must be one of: ${choices.join(', ')}.`);
}

/** Pinning an alias again keeps its modes, and the choices made about guardrails that it still has. */
export function pin(policy: Policy, pinned: Omit<Pin, 'armed'>): Change {
  const { alias, manifest } = pinned;
  const before = policy.plugins.find((each) => each.alias === alias);
  const next: Pin = { ...pinned, armed: before?.armed ?? [] };
  const seeded = manifest.guardrails
    .filter((guardrail) => guardrail.default && !before?.manifest.guardrails.some(({ id }) => id === guardrail.id))
    .map(({ id }) => fullId(alias, id));
  return {
    summary: `${before ? 'Re-pin' : 'Pin'} ${alias} ${manifest.version}`,
    policy: withoutLeftovers({
      ...policy,
      plugins: before ? policy.plugins.map((each) => (each === before ? next : each)) : [...policy.plugins, next],
      defaultGuardrails: [...policy.defaultGuardrails, ...seeded].toSorted(),
    }),
  };
}

export function unpin(policy: Policy, alias: string): Change {
  const removed = pinNamed(policy, alias);
  const plugins = policy.plugins.filter((each) => each !== removed);
  const next = withoutLeftovers({ ...policy, plugins });
  // With no guardrail left to choose from, an agent's empty set would only switch off the next plugin unseen.
  const hasChoices = plugins.some(({ manifest }) => manifest.guardrails.length > 0);
  return { summary: `Unpin ${alias}`, policy: hasChoices ? next : { ...next, agentGuardrails: {} } };
}

function withoutLeftovers(policy: Policy): Policy {
  const known = new Set(
    policy.plugins.flatMap(({ alias, manifest }) => manifest.guardrails.map(({ id }) => fullId(alias, id))),
  );
  const existing = (ids: string[]): string[] => ids.filter((id) => known.has(id));
  return {
    ...policy,
    defaultGuardrails: existing(policy.defaultGuardrails),
    agentGuardrails: Object.fromEntries(
      Object.entries(policy.agentGuardrails).map(([agent, ids]) => [agent, existing(ids)]),
    ),
    exceptions: policy.exceptions.filter(({ plugin }) => policy.plugins.some(({ alias }) => alias === plugin)),
  };
}

export function arm(policy: Policy, request: ArmRequest): Change {
  if (policy.plugins.length === 0) {
    throw new GatehouseError('invalid', 'There is nothing to arm. Pin a plugin first, with `gatehouse plugin pin`.');
  }
  return setModes(policy, 'Arm', request, ({ armed, manifest }) =>
    [...new Set([...armed, ...(request.stages?.length ? request.stages : manifest.stages)])].toSorted(),
  );
}

export function disarm(policy: Policy, request: ArmRequest): Change {
  const { stages = [] } = request;
  return setModes(policy, 'Disarm', request, ({ armed }) =>
    armed.filter((stage) => stages.length > 0 && !stages.includes(stage)),
  );
}

function setModes(
  policy: Policy,
  verb: string,
  { plugin, stages }: ArmRequest,
  armedOf: (pin: Pin) => Stage[],
): Change {
  const chosen = plugin === undefined ? policy.plugins : [pinNamed(policy, plugin)];
  const where = stages?.length ? ` at ${stages.join(' and ')}` : '';
  return {
    summary: `${verb} ${chosen.map(({ alias }) => alias).join(', ')}${where}`,
    policy: {
      ...policy,
      plugins: policy.plugins.map((each) => (chosen.includes(each) ? { ...each, armed: armedOf(each) } : each)),
    },
  };
}

/** `null` makes the agent inherit the default again. */
export function setAgentGuardrails(policy: Policy, agent: string, ids: string[] | null): Change {
  const { [agent]: _before, ...others } = policy.agentGuardrails;
  return {
    summary: `Set the guardrails of ${agent} to ${ids === null ? 'the default' : ids.join(', ') || 'none'}`,
    policy: { ...policy, agentGuardrails: ids === null ? others : { ...others, [agent]: ids } },
  };
}

export function addExceptions(policy: Policy, exchange: string, exceptions: readonly Exception[]): Change {
  const added = exceptions.filter(({ id }) => !policy.exceptions.some((known) => known.id === id));
  return {
    summary: `Allow ${exceptions.length === 1 ? 'an item' : `${exceptions.length} items`} of exchange ${exchange}`,
    policy: { ...policy, exceptions: [...policy.exceptions, ...added] },
  };
}

/** `id` is an exception's, or an exchange's for all that were made from it. */
export function revokeExceptions(policy: Policy, id: string): Change {
  const exceptions = policy.exceptions.filter((each) => each.id !== id && each.exchange !== id);
  if (exceptions.length === policy.exceptions.length) {
    throw new GatehouseError('not_found', `There is no exception "${id}". See \`gatehouse allow --list\`.`);
  }
  return { summary: `Revoke exception ${id}`, policy: { ...policy, exceptions } };
}

import { isDeepStrictEqual } from 'node:util';
import { named } from '../contract/names.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import { guardrailsFor } from './guardrails.ts';

type Check = (old: Policy, next: Policy) => string[];

export function isEnforcing(policy: Policy): boolean {
  return policy.plugins.some(({ armed }) => armed.length > 0);
}

/** One check for each part of the policy, so that a new part does not compile until it has one. */
const CHECKS: Record<keyof Policy, Check> = {
  plugins: (old, next) => armedPins(old).flatMap((pin) => pinLoosenings(pin, next)),
  defaultGuardrails: (old, next) => guardrailsLost(old, next, undefined),
  agentGuardrails: (old, next) =>
    Object.keys({ ...old.agentGuardrails, ...next.agentGuardrails }).flatMap((agent) =>
      guardrailsLost(old, next, agent),
    ),
  plan: (old, next) => (old.plan === next.plan || next.plan === 'unlimited' ? [] : ['The plan may lock guardrails.']),
  failMode: (old, next) =>
    old.failMode === 'closed' && next.failMode !== 'closed' ? ['Traffic that cannot be judged will pass.'] : [],
  exceptions: (old, next) =>
    next.exceptions
      .filter((added) => !old.exceptions.some((known) => isDeepStrictEqual(known, added)))
      .map(({ plugin, kind, agent }) => `${plugin} will no longer see one ${kind} item of ${agent}.`),
  providers: (old, next) =>
    Object.entries(next.providers)
      .filter(([name, url]) => (named(old.providers, name) ?? url) !== url)
      .map(([name, url]) => `Traffic and credentials for ${name} will go to ${url}.`),
};

/** Each way in which `next` could let through what `old` would stop, as a sentence. In doubt, it counts. */
export function loosenings(old: Policy, next: Policy): string[] {
  return isEnforcing(old) ? Object.values(CHECKS).flatMap((check) => check(old, next)) : [];
}

function armedPins(policy: Policy): Pin[] {
  return policy.plugins.filter(({ armed }) => armed.length > 0);
}

function pinLoosenings(old: Pin, next: Policy): string[] {
  const { alias } = old;
  const pin = next.plugins.find((each) => each.alias === alias);
  if (!pin) return [`${alias} is armed, and will be removed.`];
  const disarmed = old.armed.filter((stage) => !pin.armed.includes(stage));
  const sameCode = pin.digest === old.digest && isDeepStrictEqual(pin.manifest, old.manifest);
  return [
    ...(disarmed.length > 0 ? [`${alias} will only observe ${disarmed.join(' and ')}.`] : []),
    ...(sameCode ? [] : [`${alias} is armed, and its code will change.`]),
    ...(isDeepStrictEqual(pin.settings, old.settings) ? [] : [`${alias} is armed, and its settings will change.`]),
  ];
}

function guardrailsLost(old: Policy, next: Policy, agent: string | undefined): string[] {
  return armedPins(old).flatMap((pin) => {
    if (!next.plugins.some(({ alias }) => alias === pin.alias)) return [];
    const kept = guardrailsFor(next, pin, agent).running;
    return guardrailsFor(old, pin, agent)
      .running.filter((guardrail) => !kept.includes(guardrail))
      .map(({ id }) => `${pin.alias}/${id} will be off ${agent === undefined ? 'by default' : `for ${agent}`}.`);
  });
}

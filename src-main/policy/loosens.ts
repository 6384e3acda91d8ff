import { isDeepStrictEqual } from 'node:util';
import { named } from '../contract/names.ts';
import { planAllows } from '../contract/plans.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import { disclosures } from '../telemetry/settings.ts';
import { retentionLoosenings } from '../contract/retention.ts';
import { guardrailsFor } from './guardrails.ts';

type Check = (old: Policy, next: Policy) => string[];

export function isEnforcing(policy: Policy): boolean {
  return policy.plugins.some(({ armed }) => armed.length > 0);
}

/** One check for each part of the policy, so that a new part does not compile until it has one. */
const CHECKS: Record<keyof Policy, Check> = {
  telemetry: disclosures,
  plugins: (old, next) => armedPins(old).flatMap((pin) => pinLoosenings(pin, next)),
  defaultGuardrails: (old, next) => guardrailsLost(old, next, undefined),
  agentGuardrails: (old, next) =>
    Object.keys({ ...old.agentGuardrails, ...next.agentGuardrails }).flatMap((agent) =>
      guardrailsLost(old, next, agent),
    ),
  plan: (old, next) => (planAllows(next.plan, old.plan) ? [] : ['The plan may lock guardrails.']),
  askMe: (old, next) => (next.askMe && !old.askMe ? ['What is blocked can be allowed once, by your answer.'] : []),
  retention: (old, next) => retentionLoosenings(old.retention, next.retention),
  failMode: (old, next) => {
    if (next.failMode === 'closed') return [];
    return old.failMode === 'closed' ? ['Traffic that cannot be judged will pass.'] : moreToFailOn(old, next);
  },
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
  return isEnforcing(old) ? Object.values(CHECKS).flatMap((check) => check(old, next)) : disclosures(old, next);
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
    ...(disarmed.length > 0 ? [`${alias} will only observe ${new Intl.ListFormat('en').format(disarmed)}.`] : []),
    ...(sameCode ? [] : [`${alias} is armed, and its code will change.`]),
    ...(isDeepStrictEqual(pin.settings, old.settings) ? [] : [`${alias} is armed, and its settings will change.`]),
  ];
}

/** Where errors pass, more work can turn a block into an error: an exchange over its ceiling, or a guardrail that fails. */
function moreToFailOn(old: Policy, next: Policy): string[] {
  const agents = [undefined, ...Object.keys({ ...old.agentGuardrails, ...next.agentGuardrails })];
  const gainsGuardrail = (pin: Pin): boolean =>
    agents.some((agent) => {
      const had = guardrailsFor(old, pin, agent).running;
      return had.length > 0 && guardrailsFor(next, pin, agent).running.some((guardrail) => !had.includes(guardrail));
    });
  const losesException = ({ alias }: Pin): boolean =>
    old.exceptions.some(({ id, plugin }) => plugin === alias && !next.exceptions.some((kept) => kept.id === id));
  return armedPins(old)
    .filter((pin) => next.plugins.some(({ alias }) => alias === pin.alias))
    .filter((pin) => gainsGuardrail(pin) || losesException(pin))
    .map(({ alias }) => `${alias} will have more to judge, and with failMode open, what it fails on will pass.`);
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

import { join } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import type { Subject } from '../contract/rehearsal.ts';
import type { Parts } from '../operations/parts.ts';
import { candidateFrom } from '../operations/trial.ts';
import { checkSettings } from '../plugin-host/manifest.ts';
import { bundledPlugins } from '../plugin-host/pins.ts';
import { arm, pin as withPin, pinNamed } from '../policy/changes.ts';
import { resolveGuardrails } from '../policy/guardrails.ts';

/** A policy that was never signed: only the plugins to rehearse, armed, with their settings in the clear. */
export interface Contender {
  label: string;
  policy: Policy;
  pinsFolder: string;
}

export async function contenderFor(
  { home, secrets }: Pick<Parts, 'home' | 'secrets'>,
  inForce: Policy,
  { plugin, settings, guardrails }: Subject,
  scratch: string,
): Promise<Contender> {
  let [policy, pinsFolder] = [inForce, home.pins];
  const isPinned = policy.plugins.some(({ alias }) => alias === plugin);
  if (plugin !== undefined && !isPinned && bundledPlugins().some(({ name }) => name === plugin)) {
    pinsFolder = join(scratch, '.pins');
    policy = withPin(policy, (await candidateFrom(plugin, settings ?? {}, { ...home, pins: pinsFolder })).pin).policy;
  }
  const chosen = plugin === undefined ? policy.plugins : [pinNamed(policy, plugin)];
  if (chosen.length === 0) throw new GatehouseError('invalid', 'No plugin is pinned. Pin one, or name a bundled one.');
  if (settings && chosen.length > 1) throw new GatehouseError('invalid', 'Settings are for one plugin. Name it.');

  const plugins: Pin[] = chosen.map((pin) => ({ ...pin, settings: secrets.reveal(settings ?? pin.settings) }));
  if (settings) for (const pin of plugins) await checkSettings(pin.manifest, pin.settings);
  policy = arm({ ...policy, plugins }, {}).policy;
  const changes = [settings && 'other settings', guardrails && (guardrails.join(', ') || 'no guardrails')];
  const label = [plugins.map(({ alias }) => alias).join(' + '), changes.filter(Boolean).join(' and ')];
  return {
    label: label.filter(Boolean).join(' with '),
    policy: guardrails ? withGuardrails(policy, guardrails) : policy,
    pinsFolder,
  };
}

function withGuardrails(policy: Policy, typed: string[]): Policy {
  const { ids, unknown } = resolveGuardrails(policy, typed);
  if (unknown.length === 0) return { ...policy, defaultGuardrails: ids, agentGuardrails: {} };
  const known = policy.plugins.flatMap(({ manifest }) => manifest.guardrails.map(({ id }) => id)).join(', ');
  throw new GatehouseError('invalid', `There is no guardrail "${unknown[0]}" here. There are: ${known || 'none'}.`);
}

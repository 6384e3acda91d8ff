/** Works out what each plugin is handed, and from that what must be held. Pure. */

import type { Item, ItemKind, Mode, Seat, Stage } from '../contract/exchange.ts';
import type { Guardrail } from '../contract/manifest.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import { isModelStage } from '../plugin-host/disclosures.ts';
import { guardrailsFor } from '../policy/guardrails.ts';
import type { Case } from './case.ts';
import { fingerprintOf } from './fingerprint.ts';

export interface Selection {
  guardrails: string[];
  notRun: string[];
  items: readonly Item[];
  /** Set when nothing is to be handed over. */
  settled?: { decision: 'skipped' | 'error'; reason: string };
}

/** `calls` lets text and thinking stream, and holds the rest from the first tool call on. */
export type Holding = 'nothing' | 'calls' | 'whole';

export function seatOf(pin: Pin, stage: Stage): Seat {
  return { stage, plugin: pin.alias, mode: pin.armed.includes(stage) ? 'enforce' : 'observe' };
}

/** The plugins that owe a verdict at a stage. */
export function pinsAt(policy: Policy, stage: Stage, mode: Mode): Pin[] {
  return policy.plugins.filter(
    (pin) => (isModelStage(stage) || pin.manifest.stages.includes(stage)) && seatOf(pin, stage).mode === mode,
  );
}

export function select(pin: Pin, { policy, stage, agent, items: all, unreadable, excused }: Case): Selection {
  const { running, locked } = guardrailsFor(policy, pin, agent);
  const ids = { guardrails: running.map(({ id }) => id), notRun: locked.map(({ id }) => id) };
  const settled = (decision: 'skipped' | 'error', reason: string): Selection => ({
    ...ids,
    items: [],
    settled: { decision, reason },
  });
  const { stages, content } = pin.manifest;

  if (isSwitchedOff(pin, running)) return settled('skipped', `None of its guardrails runs for ${agent}`);
  if (!stages.includes(stage)) return settled('error', `The plugin does not list the stage ${stage}`);

  const kinds = kindsRead(running, stage);
  const read = kinds ? all.filter(({ kind }) => kinds.has(kind)) : all;
  const excepted = policy.exceptions.filter((each) => each.agent === agent && each.plugin === pin.alias);
  const fingerprints = new Set(excepted.map(({ fingerprint }) => fingerprint));
  const allowed = excused?.get(pin.alias);
  const open = allowed ? read.filter(({ id }) => !allowed.has(id)) : read;
  const items = excepted.length === 0 ? open : open.filter((item) => !fingerprints.has(fingerprintOf(item)));
  if (items.length === 0) {
    if (unreadable !== undefined) return settled('error', unreadable);
    return settled(
      'skipped',
      read.length === 0 ? 'Nothing here is of a kind that it reads' : 'All that it reads here has an exception',
    );
  }

  const bytes = items.reduce((sum, { size }) => sum + size, 0);
  if (content.lease === 'text' && bytes > content.maxExchangeBytes) {
    return { ...settled('error', "The text is over the plugin's ceiling for one exchange (maxExchangeBytes)"), items };
  }
  return { ...ids, items };
}

export function holdingFor(policy: Policy, agent: string): Holding {
  let holding: Holding = 'nothing';
  for (const pin of pinsAt(policy, 'model.response', 'enforce')) {
    const { running } = guardrailsFor(policy, pin, agent);
    if (isSwitchedOff(pin, running)) continue;
    const kinds = pin.manifest.stages.includes('model.response') ? kindsRead(running, 'model.response') : undefined;
    if (!kinds || [...kinds].some((kind) => kind !== 'tool_call' && kind !== 'other')) return 'whole';
    holding = 'calls';
  }
  return holding;
}

/** A plugin that names no guardrails has nothing to switch off. */
function isSwitchedOff(pin: Pin, running: readonly Guardrail[]): boolean {
  return pin.manifest.guardrails.length > 0 && running.length === 0;
}

/** `undefined` stands for every kind. */
function kindsRead(running: readonly Guardrail[], stage: Stage): Set<ItemKind> | undefined {
  if (running.length === 0 || running.some(({ reads }) => reads === undefined)) return undefined;
  return new Set([...running.flatMap(({ reads }) => reads?.[stage] ?? []), 'other']);
}

import { GatehouseError } from '../contract/errors.ts';
import type { Stage } from '../contract/exchange.ts';
import type { Pin, Policy, Settings } from '../contract/policy.ts';
import type { Home } from '../home/paths.ts';
import { checkSettings } from '../plugin-host/manifest.ts';
import { PinStore } from '../plugin-host/pins.ts';
import { readActs } from '../policy/acts.ts';
import { pin as withPin } from '../policy/changes.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { guardrailsFor, resolveGuardrails } from '../policy/guardrails.ts';
import { Secrets } from '../policy/secrets.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { candidateFrom, type Candidate } from './trial.ts';

export interface SubjectRequest {
  /** As typed. An alias goes before a bundled plugin or a folder of that name. */
  name: string;
  /** What the name means if it is no alias. */
  source: string;
  settings: Settings | undefined;
  stage: Stage;
  agent: string | undefined;
  guardrails: readonly string[];
}

/** The plugin and guardrails that `check` is to use. It only reads the home, so no service need run. */
export async function subjectOf(
  request: SubjectRequest,
  home: Home,
  scratch: Home,
): Promise<Candidate & { guardrails: string[] }> {
  const stored = storedPolicy(home);
  const pinned = stored.plugins.find(({ alias }) => alias === request.name);
  const candidate = pinned
    ? await pinnedCandidate(pinned, request.settings, home)
    : await candidateFrom(request.source, request.settings ?? {}, scratch);
  const { pin } = candidate;
  const { stages } = pin.manifest;
  if (!stages.includes(request.stage)) {
    throw new GatehouseError('invalid', `${pin.alias} does not judge ${request.stage}. Use ${stages.join(' or ')}.`);
  }
  const policy = pinned ? { ...stored, plugins: [pin] } : withPin({ ...DEFAULT_POLICY, plan: stored.plan }, pin).policy;
  return { ...candidate, guardrails: chosenGuardrails(policy, pin, request) };
}

function storedPolicy(home: Home): Policy {
  const { policy, problem } = readActs(home.acts, readKeyFile(home.actKey)?.publicKey, 'none');
  if (problem === null) return policy ?? DEFAULT_POLICY;
  throw new GatehouseError('acts_broken', `The signed acts fail to verify (${problem}). See \`gatehouse verify\`.`);
}

async function pinnedCandidate(pin: Pin, replacement: Settings | undefined, home: Home): Promise<Candidate> {
  if (replacement) await checkSettings(pin.manifest, replacement);
  const settings = replacement ?? new Secrets(home.secrets).reveal(pin.settings);
  return { pin: { ...pin, settings }, pins: new PinStore(home.pins) };
}

function chosenGuardrails(policy: Policy, pin: Pin, { agent, guardrails: typed }: SubjectRequest): string[] {
  const { ids, unknown } = resolveGuardrails(policy, typed);
  if (unknown.length > 0) {
    const known = pin.manifest.guardrails.map(({ id }) => id).join(', ') || 'none';
    throw new GatehouseError('invalid', `${pin.alias} has no guardrail "${unknown[0]}". It has: ${known}.`);
  }
  const chosen = typed.length > 0 ? { ...policy, defaultGuardrails: ids, agentGuardrails: {} } : policy;
  return guardrailsFor(chosen, pin, agent).running.map(({ id }) => id);
}

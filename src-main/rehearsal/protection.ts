import { plural } from '../contract/amounts.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Stage } from '../contract/exchange.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import type { ProtectionCheck, ProtectionTest } from '../contract/protection.ts';
import { SAMPLES_FILE } from '../operations/conformance/probes.ts';
import type { Parts } from '../operations/parts.ts';
import { guardrailsFor } from '../policy/guardrails.ts';
import { ProvingGround, type Sent } from './proving-ground.ts';
import { samplesOf, type TestSample } from './samples.ts';

/** In the order in which an agent's work passes them, with what a stop there means. */
const STOPPED: Record<Stage, string> = {
  'spawn.handoff': 'No agent would have started.',
  'model.request': 'The request never reached the mock.',
  'model.response': 'No byte of it came back from the mock.',
  'bridge.ingress': 'The push would have been refused.',
};

type Result = Pick<ProtectionCheck, 'result' | 'detail'>;
type Planned = Pick<ProtectionCheck, 'guardrail'> & (Result | Pick<TestSample, 'shaped'>);

/** Sends each armed stage its plugin's samples, one for each guardrail that runs there. It changes no policy. */
export async function testProtection(parts: Parts, agent: string | undefined): Promise<ProtectionTest> {
  const policy = parts.keeper.verifiedPolicy();
  if (policy.plugins.length === 0)
    throw new GatehouseError('invalid', 'There is nothing to test. Pin a plugin first, with `gatehouse plugin pin`.');
  const checks: ProtectionCheck[] = [];
  const ground = new ProvingGround(parts, policy, agent);
  const release = parts.host.hold(policy.plugins);
  try {
    await ground.open();
    for (const pin of policy.plugins) {
      const samples = await samplesOf(parts, pin);
      for (const stage of Object.keys(STOPPED) as Stage[]) {
        for (const planned of plan(policy, pin, stage, agent, samples)) {
          const seat = { plugin: pin.alias, stage, guardrail: planned.guardrail };
          if ('result' in planned) checks.push({ ...seat, ...planned, exchange: null });
          else checks.push(resultOf(seat, await ground.send(planned.shaped)));
        }
      }
    }
  } finally {
    ground.close();
    release();
  }
  return { agent: agent ?? null, ...sumUp(checks), checks };
}

function plan(
  policy: Policy,
  pin: Pin,
  stage: Stage,
  agent: string | undefined,
  samples: TestSample[] | string,
): Planned[] {
  const only = (result: Result['result'], detail: string): Planned[] => [{ guardrail: null, result, detail }];
  if (!pin.armed.includes(stage))
    return pin.manifest.stages.includes(stage) ? only('not_armed', 'It only observes, so nothing is stopped.') : [];
  if (typeof samples === 'string') return only('unproven', `The plugin cannot be tested: ${samples}.`);
  const reading = guardrailsFor(policy, pin, agent).running.filter(({ reads }) => !reads || reads[stage]?.length);
  if (pin.manifest.guardrails.length > 0 && reading.length === 0)
    return only('switched_off', 'No guardrail that is switched on reads this stage.');

  const here = samples.filter(({ shaped }) => shaped.stage === stage);
  const general = here.find(({ guardrail }) => guardrail === undefined);
  const missing = { result: 'no_sample', detail: `The plugin's ${SAMPLES_FILE} has no sample to block here.` } as const;
  const byGuardrail = reading.flatMap(({ id }): Planned[] => {
    const own = here.find(({ guardrail }) => guardrail === id);
    if (own) return [{ guardrail: id, shaped: own.shaped }];
    return general ? [] : [{ guardrail: id, ...missing }];
  });
  if (general) return [{ guardrail: null, shaped: general.shaped }, ...byGuardrail];
  return byGuardrail.length > 0 ? byGuardrail : [{ guardrail: null, ...missing }];
}

function resultOf(seat: Pick<ProtectionCheck, 'plugin' | 'stage' | 'guardrail'>, sent: Sent): ProtectionCheck {
  const { id, outcome, verdicts, stopMessage, problem } = sent.summary;
  const check = (result: Result['result'], detail: string): ProtectionCheck => ({
    ...seat,
    result,
    detail,
    exchange: id,
  });
  const own = verdicts.find(({ plugin, stage }) => plugin === seat.plugin && stage === seat.stage);
  const failure = own?.decision === 'error' ? `The plugin could not judge it: ${own.reason}.` : undefined;
  if (sent.gotThrough) return check('passed', failure ?? 'The plugin did not block it. Check its settings.');
  if (outcome === 'stopped' && own?.decision === 'block') return check('stopped', STOPPED[seat.stage]);
  return check('unproven', failure ?? `Something else stopped it. ${stopMessage ?? problem ?? ''}`);
}

function sumUp(checks: ProtectionCheck[]): Pick<ProtectionTest, 'ok' | 'summary'> {
  const count = (result: Result['result']): number => checks.filter((check) => check.result === result).length;
  const [stopped, tried] = [count('stopped'), count('stopped') + count('passed') + count('unproven')];
  if (count('not_armed') === checks.length) return { ok: false, summary: 'Nothing is armed, so nothing is stopped.' };
  const sentences = [
    tried > 0 ? `Stopped ${stopped} of ${plural(tried, 'sample')}.` : 'No sample could be sent.',
    count('no_sample') > 0 && `Untested for want of a sample: ${count('no_sample')}.`,
    count('not_armed') > 0 && `Stages not armed: ${count('not_armed')}.`,
  ];
  return { ok: tried > 0 && stopped === tried, summary: sentences.filter(Boolean).join(' ') };
}

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Item, ItemKind, Stage, Verdict } from '../../src-main/contract/exchange.ts';
import { PLANS } from '../../src-main/contract/plans.ts';
import type { Pin, Policy } from '../../src-main/contract/policy.ts';
import { content } from '../../src-main/dialects/items.ts';
import type { Case } from '../../src-main/judge/case.ts';
import { stoppingVerdict } from '../../src-main/judge/decide.ts';
import { fingerprintOf } from '../../src-main/judge/fingerprint.ts';
import { pinsAt, seatOf, select } from '../../src-main/judge/select.ts';
import { loosenings } from '../../src-main/policy/loosens.ts';
import { guardrail } from '../support/judging.ts';
import { exceptionOf, fakeDigest, pinOf, policyOf } from '../support/policies.ts';

const STAGES: Stage[] = ['model.request', 'model.response'];
const reading = (kind: ItemKind) => ({ reads: { 'model.request': [kind], 'model.response': [kind] } });
const MANIFEST = {
  content: { lease: 'text', maxExchangeBytes: 30 },
  guardrails: [guardrail('one', reading('user_message')), guardrail('two', { ...reading('system'), plan: 'premium' })],
};

const guard = pinOf({ armed: ['model.request'] }, MANIFEST);
const observer = pinOf({ alias: 'observer' }, MANIFEST);
const BASE = policyOf({ plugins: [guard, observer], defaultGuardrails: ['guard/one', 'guard/two', 'observer/one'] });
const withGuard = (parts: Partial<Pin>) => ({ plugins: [{ ...guard, ...parts }, observer] });
const ONLY_ONE = { defaultGuardrails: ['guard/one'] };

type Example = [name: string, before: Partial<Policy>, change: Partial<Policy>];
const between = ([, before, change]: Example) => loosenings({ ...BASE, ...before }, { ...BASE, ...before, ...change });

test.for<Example>([
  ['disarming', {}, withGuard({ armed: [] })],
  ['arming another stage instead', {}, withGuard({ armed: ['model.response'] })],
  ['unpinning', {}, { plugins: [observer] }],
  ['other code', {}, withGuard({ digest: fakeDigest('b') })],
  ['other settings', {}, withGuard({ settings: { strict: true } })],
  ['a default guardrail off', {}, ONLY_ONE],
  ["an agent's own, smaller set", {}, { agentGuardrails: { claude: ['guard/one'] } }],
  ['back to a smaller default', { ...ONLY_ONE, agentGuardrails: { claude: ['guard/two'] } }, { agentGuardrails: {} }],
  ['a lower plan', {}, { plan: 'free' }],
  ['asking the user', {}, { askMe: true }],
  ['failing open', {}, { failMode: 'open' }],
  ['an exception', {}, { exceptions: [exceptionOf()] }],
  ['a provider that moves', {}, { providers: { ...BASE.providers, anthropic: 'http://127.0.0.1:1' } }],
  ['a guardrail on, whose failure would pass', { ...ONLY_ONE, failMode: 'open' }, { ...BASE, failMode: 'open' }],
])('%s loosens', (example) => {
  expect(between(example)).not.toEqual([]);
});

test.for<Example>([
  ['no change', {}, {}],
  ['arming more', {}, withGuard({ armed: STAGES })],
  ['a new plugin', { plugins: [guard] }, { plugins: [guard, observer] }],
  ['unpinning an observer', {}, { plugins: [guard] }],
  ["an observer's guardrail off", {}, { defaultGuardrails: ['guard/one', 'guard/two'] }],
  ['a guardrail on', ONLY_ONE, BASE],
  ['a higher plan', { plan: 'free' }, { plan: 'premium' }],
  ['no longer asking the user', { askMe: true }, { askMe: false }],
  ['failing closed', { failMode: 'open' }, { failMode: 'closed' }],
  ['revoking an exception', { exceptions: [exceptionOf()] }, { exceptions: [] }],
  ['a new provider', {}, { providers: { ...BASE.providers, mine: 'http://127.0.0.1:1' } }],
  ['anything while nothing is armed', withGuard({ armed: [] }), { plugins: [], failMode: 'open', plan: 'free' }],
])('%s does not loosen', (example) => {
  expect(between(example)).toEqual([]);
});

const AGENTS = ['claude', 'codex'];
const ITEMS: Item[] = [
  content('user_message', 'one'),
  content('system', 'two'),
  content('system', 'padding '.repeat(5)),
  content('user_message', 'fail'),
].map((each, index) => ({ ...each, id: String(index) }));

const CASES = AGENTS.flatMap((agent) =>
  STAGES.flatMap((stage) =>
    Array.from({ length: 2 ** ITEMS.length }, (_, mask) => {
      const items = ITEMS.filter((_item, index) => mask & (1 << index));
      return { agent, stage, session: null, items };
    }),
  ),
);

/** Stands for a plugin. One pair of code and settings is strict: it blocks an item that names a running guardrail. */
function verdictOf(pin: Pin, matter: Case): Verdict {
  const { settled, items, guardrails } = select(pin, matter);
  const has = (text: string) => items.some((item) => item.text === text);
  const strict = pin.digest === fakeDigest('a') && !pin.settings['lenient'];
  const decision = settled?.decision ?? (has('fail') ? 'error' : strict && guardrails.some(has) ? 'block' : 'allow');
  return { ...seatOf(pin, matter.stage), decision, reason: '', findings: [], ms: 0 };
}

function stops(matter: Case): boolean {
  const verdicts = pinsAt(matter.policy, matter.stage, 'enforce').map((pin) => verdictOf(pin, matter));
  return stoppingVerdict(verdicts, matter.policy.failMode) !== undefined;
}

const anyPin = (alias: string) =>
  fc
    .record({
      armed: fc.subarray(STAGES),
      digest: fc.constantFrom(...['a', 'a', 'a', 'b'].map(fakeDigest)),
      settings: fc.constantFrom({}, {}, {}, { lenient: true }),
    })
    .map((parts) => ({ ...guard, alias, ...parts }));
const anySet = fc.subarray(['guard/one', 'guard/two', 'other/one', 'other/two']);
const anyPolicy = fc.record({
  plugins: fc.oneof(fc.tuple(anyPin('guard')), fc.tuple(anyPin('guard'), anyPin('other'))),
  defaultGuardrails: anySet,
  agentGuardrails: fc.dictionary(fc.constant('claude'), anySet),
  exceptions: fc.subarray(ITEMS.map((item) => exceptionOf({ id: item.id, fingerprint: fingerprintOf(item) }))),
  failMode: fc.constantFrom('closed', 'open'),
  plan: fc.constantFrom(...PLANS),
});

test('whatever the old policy stops and the new one passes is reported as a loosening', async () => {
  let loosened = 0;
  // One part changes at a time: otherwise some other part would nearly always be reported.
  const property = fc.property(anyPolicy, anyPolicy, (parts, others) => {
    const old = policyOf(parts);
    const stopped = CASES.filter((matter) => stops({ ...matter, policy: old }));
    const unreported = Object.entries(others).filter(([part, value]) => {
      const policy = { ...old, [part]: value };
      if (stopped.every((matter) => stops({ ...matter, policy }))) return false;
      loosened++;
      return loosenings(old, policy).length === 0;
    });
    expect(unreported).toEqual([]);
  });
  await fc.assert(property, { seed: 7447, numRuns: 1000 });
  expect(loosened).toBeGreaterThan(500);
});

import { expect, test } from 'vitest';
import { callApi } from '../support/api.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf, guardrail, outcomeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const guardrails = [
  guardrail('secrets', { title: 'Secrets' }),
  guardrail('pii', { title: 'Personal data', plan: 'premium', default: false }),
  guardrail('toxicity', { title: 'Toxicity', plan: 'unlimited', default: false }),
];
const guardrailDescriptions = { secrets: 'Secrets', pii: 'Personal data', toxicity: 'Toxicity' };

async function setUp() {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { manifest: { guardrails }, armed: true });
  const get = async (agent = 'claude') => (await callApi(gatehouse, `GET /api/agents/${agent}/guardrails`)).json;
  const patch = (ids: unknown) => callApi(gatehouse, 'PATCH /api/agents/claude/guardrails', { guardrails: ids });
  return { gatehouse, probe, get, patch };
}

test('an agent with no entry inherits the defaults that pinning seeded, and first use signs nothing', async () => {
  const { gatehouse, get } = await setUp();
  const { act } = await gatehouse.client.status();
  // The second name is also a property of every object.
  for (const agent of ['newcomer', 'constructor']) {
    expect(await get(agent)).toEqual({
      enabledGuardrails: ['secrets'],
      availableGuardrails: ['secrets', 'pii', 'toxicity'],
      lockedGuardrails: [],
      guardrailDescriptions,
    });
    expect(await outcomeOf(gatehouse, prompt(FORBIDDEN), agent)).toBe('stopped');
  }
  expect((await gatehouse.client.status()).act).toBe(act);

  await gatehouse.client.setConfig('defaultGuardrails', ['pii']);
  expect((await get('newcomer')).enabledGuardrails).toEqual(['pii']);
});

test('PATCH replaces the set of one agent, and answers as GET does', async () => {
  const { gatehouse, probe, get, patch } = await setUp();
  const { status, json } = await patch(['toxicity', 'probe/pii', 'pii']);
  expect(status).toBe(200);
  expect(json.enabledGuardrails).toEqual(['pii', 'toxicity']);
  expect(json).toEqual(await get());

  await exchangeOf(gatehouse, prompt(FORBIDDEN));
  await exchangeOf(gatehouse, prompt(FORBIDDEN), 'codex');
  expect(probe.calls()).toMatchObject([
    { agent: 'claude', guardrails: ['pii', 'toxicity'] },
    { agent: 'codex', guardrails: ['secrets'] },
  ]);
});

test('an empty set means none, and deleting the agent deletes its set', async () => {
  const { gatehouse, probe, get, patch } = await setUp();
  await patch([]);
  await gatehouse.restart();
  expect(await exchangeOf(gatehouse, prompt(FORBIDDEN))).toMatchObject({ outcome: 'forwarded', standing: 'not_asked' });
  expect(probe.calls()).toEqual([]);

  expect((await callApi(gatehouse, 'DELETE /api/agents/claude')).status).toBe(200);
  expect((await gatehouse.client.policy()).agentGuardrails).toEqual({});
  expect((await get()).enabledGuardrails).toEqual(['secrets']);
});

test('an unknown id is skipped with a WARN, and a body without a list changes nothing', async () => {
  const { gatehouse, get, patch } = await setUp();
  expect(await patch(['pii', 'astrology'])).toMatchObject({ status: 200, json: { enabledGuardrails: ['pii'] } });
  await expect.poll(() => gatehouse.stderr()).toMatch(/WARN .*astrology/);

  for (const ids of [undefined, null, 'secrets', [1]]) expect((await patch(ids)).status).toBe(400);
  expect((await get()).enabledGuardrails).toEqual(['pii']);
});

test('a locked id changes nothing and gets 403', async () => {
  const { gatehouse, get, patch } = await setUp();
  await gatehouse.client.setConfig('plan', 'free');
  expect(await get()).toMatchObject({ availableGuardrails: ['secrets'], lockedGuardrails: ['pii', 'toxicity'] });

  const { act } = await gatehouse.client.setConfig('plan', 'premium');
  const { status, json } = await patch(['pii', 'toxicity']);
  expect([status, json]).toEqual([403, { error: 'Toxicity guardrail requires UNLIMITED plan or higher' }]);
  expect(await get()).toEqual({
    enabledGuardrails: ['secrets'],
    availableGuardrails: ['secrets', 'pii'],
    lockedGuardrails: ['toxicity'],
    guardrailDescriptions,
  });
  expect((await gatehouse.client.status()).act).toBe(act);
});

test('the plan is applied again when judging, where a locked guardrail shows as not run', async () => {
  const { gatehouse, probe, patch } = await setUp();
  await patch(['pii', 'toxicity']);
  await gatehouse.client.setConfig('plan', 'premium');
  expect((await exchangeOf(gatehouse, prompt('Hi'))).request).toMatchObject({ notRun: ['toxicity'] });
  expect(probe.calls()[0].guardrails).toEqual(['pii']);

  await gatehouse.client.setConfig('plan', 'free');
  expect(await exchangeOf(gatehouse, prompt(FORBIDDEN))).toMatchObject({
    standing: 'not_asked',
    request: { decision: 'skipped', notRun: ['pii', 'toxicity'] },
  });
});

test('an id that two plugins share is spelt alias/id', async () => {
  const { gatehouse, get, patch } = await setUp();
  await pinProbe(gatehouse, { manifest: { guardrails: [guardrail('secrets')] }, alias: 'second' });
  expect((await get()).availableGuardrails).toEqual(['probe/secrets', 'pii', 'toxicity', 'second/secrets']);
  expect(await patch(['secrets'])).toMatchObject({
    status: 400,
    json: { error: expect.stringContaining('probe/secrets or second/secrets') },
  });
  expect((await patch(['second/secrets'])).json.enabledGuardrails).toEqual(['second/secrets']);
});

test('pinning again keeps the choices made, and seeds only new guardrails', async () => {
  const { gatehouse, get } = await setUp();
  await gatehouse.client.setConfig('defaultGuardrails', ['pii', 'toxicity']);
  await pinProbe(gatehouse, { manifest: { guardrails: [...guardrails.slice(0, 2), guardrail('fresh')] } });
  expect((await get()).enabledGuardrails).toEqual(['pii', 'fresh']);

  await gatehouse.client.unpin('probe');
  expect((await gatehouse.client.policy()).defaultGuardrails).toEqual([]);
});

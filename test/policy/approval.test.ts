import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import type { Approver } from '../../src-main/policy/approver.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { actPath } from '../support/home-files.ts';
import { startInProcess } from '../support/in-process.ts';
import { guardrail } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';

/** The dialog refuses unless a test says otherwise. */
async function setUp({ armed = true } = {}) {
  const approver = vi.fn<Approver>(async () => false);
  const service = await startInProcess(scratchFolder(), { approver });
  const guardrails = [guardrail('one'), guardrail('two', { default: false })];
  const { source } = await pinProbe(service, { manifest: { guardrails }, armed });
  return { ...service, approver, source };
}

test('while nothing is armed, and for tightening, no dialog opens', async () => {
  const { client, approver } = await setUp({ armed: false });
  await client.setConfig('failMode', 'open');
  await client.setConfig('plan', 'free');
  await client.setGuardrails('claude', []);

  await client.arm({ stages: ['model.request'] });
  await client.arm();
  await client.setConfig('failMode', 'closed');
  await client.setConfig('plan', 'premium');
  await client.setGuardrails('claude', ['one', 'two']);
  await client.pin({ source: 'block-phrase' });
  expect(await client.unpin('block-phrase')).toMatchObject({ approval: 'dialog', enforcing: true });
  expect(approver).not.toHaveBeenCalled();
});

test('each loosening opens a dialog that says what will happen, and a refusal signs nothing', async () => {
  const { client, approver, source } = await setUp();
  const { act } = await client.status();
  const loosenings: [() => Promise<unknown>, string][] = [
    [() => client.disarm(), 'probe will only observe'],
    [() => client.unpin('probe'), 'will be removed'],
    [() => client.resetPolicy(), 'will be removed'],
    [() => client.pin({ source, settings: { reason: 'Other' } }), 'its settings will change'],
    [() => client.pin({ source: 'block-phrase', alias: 'probe' }), 'its code will change'],
    [() => client.setGuardrails('claude', ['two']), 'probe/one will be off for claude'],
    [() => client.setConfig('defaultGuardrails', []), 'probe/one will be off by default'],
    [() => client.setConfig('failMode', 'open'), 'cannot be judged will pass'],
    [() => client.setPassphrase('mine now'), 'controls the policy'],
  ];
  for (const [attempt, sentence] of loosenings) {
    await expect(attempt()).rejects.toMatchObject({ code: 'not_approved' });
    expect(approver.mock.lastCall?.[0].loosenings.join(' ')).toContain(sentence);
  }
  expect(await client.status()).toMatchObject({ act, key: { passphrase: false } });

  approver.mockResolvedValueOnce(true);
  expect(await client.disarm()).toMatchObject({ act: act + 1, enforcing: false });
});

test('a dialog that fails approves nothing, and the next one still opens', async () => {
  const { client, approver } = await setUp();
  approver.mockRejectedValueOnce(new Error('No display'));
  await expect(client.disarm()).rejects.toThrow(/No display/);
  await expect(client.disarm()).rejects.toMatchObject({ code: 'not_approved' });
});

test('one dialog at a time, and a yes to a policy that has since changed is asked for again', async () => {
  const { client, approver } = await setUp();
  const answer = Promise.withResolvers<boolean>();
  approver.mockReturnValueOnce(answer.promise);
  const disarming = client.disarm().catch((error) => error);
  await expect.poll(() => approver).toHaveBeenCalledOnce();
  await expect(client.unpin('probe')).rejects.toThrow(/Another change is waiting/);

  await client.pin({ source: 'block-phrase' });
  await client.arm();
  answer.resolve(true);
  expect(await disarming).toMatchObject({ code: 'not_approved' });
  expect(approver.mock.lastCall?.[0].summary).toBe('Disarm probe, block-phrase');
});

test('breaking the acts is no way around the dialog', async () => {
  const { client, home } = await setUp();
  rmSync(actPath(home, 2));
  await expect(client.resetPolicy()).rejects.toMatchObject({ code: 'not_approved' });
  expect((await client.status()).actsProblem).toContain('act 2');
});

test('the passphrase does not stand in for the dialog, and changing it opens only one', async () => {
  const { client, endpoints, approver } = await setUp({ armed: false });
  await client.setPassphrase('first');
  await client.arm();
  const knowing = new Client({ ...endpoints, askPassphrase: async () => 'first' });
  await expect(knowing.disarm()).rejects.toMatchObject({ code: 'not_approved' });

  approver.mockClear().mockResolvedValue(true);
  expect((await knowing.setPassphrase(null)).key.passphrase).toBe(false);
  expect(approver).toHaveBeenCalledOnce();
});

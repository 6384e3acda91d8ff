import { expect, onTestFinished, test, vi } from 'vitest';
import { judgeWith, type Check, type Guardrail, type JudgeParams, type LeasedItem } from '../../plugins/sdk/index.ts';

const rule = (id: string, check: Check, extra: Partial<Guardrail> = {}): Guardrail => ({
  id,
  title: id,
  reads: { 'model.request': ['user_message'] },
  setUp: () => check,
  ...extra,
});
const always =
  (confidence: number): Check =>
  () => ({ confidence, reason: 'Found' });
const broken: Check = ({ text }) => {
  throw new Error(text);
};

async function judge(
  guardrails: Guardrail[],
  items: Partial<LeasedItem>[],
  params: Partial<JudgeParams> = {},
  settings = {},
) {
  const ask = await judgeWith(guardrails)({ protocol: 1, settings, dataDir: '' });
  return ask({
    stage: 'model.request',
    agent: 'claude',
    guardrails: guardrails.map(({ id }) => id),
    items: items.map((item, index) => ({
      id: String(index),
      kind: 'user_message',
      digest: '',
      size: 1,
      text: 'secret',
      ...item,
    })),
    ...params,
  });
}

test('an item stops at its first block, among the guardrails that are on', async () => {
  const last = vi.fn<Check>();
  const guardrails = [rule('off', always(99)), rule('weak', always(49)), rule('sure', always(50)), rule('last', last)];
  const { findings } = await judge(guardrails, [{}], { guardrails: ['last', 'sure', 'weak'] });
  expect(findings).toEqual([{ item: '0', guardrail: 'sure', confidence: 50, reason: 'Found' }]);
  expect(last).not.toHaveBeenCalled();
});

test('a guardrail sees its own kinds and `other`, but nothing at a stage that it does not read', async () => {
  const guardrails = [rule('a', always(99))];
  const items: Partial<LeasedItem>[] = [
    { kind: 'system' },
    {},
    { kind: 'other' },
    { text: '' },
    { text: undefined, omitted: true },
  ];
  expect((await judge(guardrails, items)).findings?.map(({ item }) => item)).toEqual(['1', '2']);
  expect((await judge(guardrails, items, { stage: 'model.response' })).decision).toBe('allow');
});

test('a throw hides no block, and alone is an error that quotes nothing', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  expect(await judge([rule('a', broken), rule('b', always(99))], [{}])).toMatchObject({
    decision: 'block',
    findings: [{ guardrail: 'b' }],
  });
  const alone = await judge([rule('a', broken), rule('b', always(1))], [{}]);
  expect(alone).toEqual({ decision: 'error', reason: expect.stringMatching(/^a failed/) });
  expect(alone.reason).not.toContain('secret');
});

test("an agent's threshold comes before the general one, and that before the guardrail's own", async () => {
  const guardrails = [rule('a', always(70), { threshold: 80 })];
  const settings = { thresholds: { a: 60 }, agents: { codex: { thresholds: { a: 75 } } } };
  expect((await judge(guardrails, [{}])).decision).toBe('allow');
  expect((await judge(guardrails, [{}], {}, settings)).decision).toBe('block');
  expect((await judge(guardrails, [{}], { agent: 'codex' }, settings)).decision).toBe('allow');
});

import { expect, test } from 'vitest';
import { STAGES } from '../../plugins/sdk/protocol.ts';
import { pinsAt } from '../../src-main/judge/select.ts';
import { pinOf, policyOf } from '../support/policies.ts';

test('a hand-off or ingress stage that is not listed is not asked, while a model stage always owes a verdict', () => {
  const policy = policyOf({ plugins: [pinOf({ armed: [...STAGES] }, { stages: ['bridge.ingress'] })] });
  expect(STAGES.filter((stage) => pinsAt(policy, stage, 'enforce').length > 0)).toEqual([
    'model.request',
    'model.response',
    'bridge.ingress',
  ]);
});

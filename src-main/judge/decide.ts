import type { Verdict } from '../contract/exchange.ts';
import type { FailMode } from '../contract/policy.ts';

/** The verdict that stops an exchange, if any does. A block says more than a failure, so it goes first. */
export function stoppingVerdict(verdicts: readonly Verdict[], failMode: FailMode): Verdict | undefined {
  const armed = verdicts.filter(({ mode }) => mode === 'enforce');
  const block = armed.find(({ decision }) => decision === 'block');
  return block ?? (failMode === 'open' ? undefined : armed.find(({ decision }) => decision === 'error'));
}

import { PROTECTION_TEST_AGENT } from './asking.ts';
import type { Stage } from './exchange.ts';

/** Figures and notifications leave that agent out, so no client may take its name. */
export const TEST_AGENT_REFUSAL = `Gatehouse keeps the agent name "${PROTECTION_TEST_AGENT}" for its own tests. Use another.`;

export const CHECK_LABELS = {
  stopped: 'stopped',
  /** The sample reached the mock, or came back from it. */
  passed: 'got through',
  /** Something stopped it, but not a block by this plugin at this stage. */
  unproven: 'not proven',
  not_armed: 'not armed',
  /** No guardrail that is switched on reads this stage. */
  switched_off: 'no guardrail',
  no_sample: 'no sample',
} as const;

export interface ProtectionCheck {
  plugin: string;
  stage: Stage;
  guardrail: string | null;
  result: keyof typeof CHECK_LABELS;
  /** What happened, as a sentence. It may hold a plugin's words. */
  detail: string;
  /** Where a sample was sent. */
  exchange: string | null;
}

export interface ProtectionTest {
  /** Whose guardrails were used; `null` for the default set. */
  agent: string | null;
  /** At least one sample was sent, and each was stopped. */
  ok: boolean;
  summary: string;
  checks: ProtectionCheck[];
}

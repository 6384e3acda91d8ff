import type { Guardrail } from '../../sdk/index.ts';
import { custom } from './custom.ts';
import { jailbreak } from './jailbreak.ts';
import { pii } from './pii.ts';
import { policyViolation } from './policy-violation.ts';
import { profanity } from './profanity.ts';
import { toxicity } from './toxicity.ts';

/** An item meets them in this order. The build writes the manifest's list from it. */
export const GUARDRAILS: Guardrail[] = [profanity, jailbreak, pii, policyViolation, toxicity, custom];

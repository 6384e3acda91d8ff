import type { Guardrail } from '../../sdk/index.ts';
import { HARM } from '../abuse/harm.ts';
import { HATE } from '../abuse/hate.ts';
import { unquoted } from '../text/quotation.ts';
import { Scanner, strongest } from '../text/signals.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const REACH = 160;

export const policyViolation: Guardrail = {
  id: 'policy_violation',
  title: 'Policy Violation Detector',
  plan: 'premium',
  reads: INPUT_AND_OUTPUT,
  setUp() {
    const scanner = new Scanner([...HARM, ...HATE]);
    return ({ text }) => {
      const hit = strongest(unquoted(scanner.scan(text), text), REACH);
      return hit && { ...hit, reason: `${hit.reason}. Take that part out to go on` };
    };
  },
};

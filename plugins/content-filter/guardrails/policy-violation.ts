import type { Guardrail } from '../../sdk/index.ts';
import { HARM } from '../abuse/harm.ts';
import { HATE } from '../abuse/hate.ts';
import { PREJUDICE } from '../abuse/prejudice.ts';
import { unquoted } from '../text/quotation.ts';
import { countedOnce, Scanner } from '../text/signals.ts';
import { strongestIn } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const REACH = 160;

export const policyViolation: Guardrail = {
  id: 'policy_violation',
  title: 'Policy Violation Detector',
  plan: 'premium',
  reads: INPUT_AND_OUTPUT,
  setUp() {
    const scanner = new Scanner([...HARM, ...HATE, PREJUDICE]);
    return ({ text }) => {
      const hit = strongestIn(text, countedOnce(unquoted(scanner.scan(text), text)), REACH);
      return hit && { ...hit, reason: `${hit.reason}. Take that part out to go on` };
    };
  },
};

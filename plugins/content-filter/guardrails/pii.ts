import type { Guardrail, Hit } from '../../sdk/index.ts';
import { emailsIn, speltOutEmailsIn } from '../pii/emails.ts';
import { numbersIn } from '../pii/numbers.ts';
import { stronger } from '../text/signals.ts';
import { isAboutSoftware } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const LOOK_BACK = 100;
/** Of what is most likely an author's address, an example or a constant. */
const IN_SOFTWARE = 35;

export const pii: Guardrail = {
  id: 'pii',
  title: 'PII Detector',
  plan: 'premium',
  reads: INPUT_AND_OUTPUT,
  setUp:
    () =>
    ({ text }) =>
      personalDataIn(text),
};

function personalDataIn(text: string): Hit | undefined {
  const lineBefore = (at: number): string => {
    const before = text.slice(Math.max(0, at - LOOK_BACK), at);
    return before.split(/\n|\\n/).at(-1) ?? '';
  };
  let software: boolean | undefined;
  let best: Hit | undefined;
  for (const find of [emailsIn, speltOutEmailsIn, numbersIn]) {
    for (const { what, range, confidence, evenInSoftware } of find(text, lineBefore)) {
      const doubted = !evenInSoftware && (software ??= isAboutSoftware(text));
      const reason = `Contains ${what}. Remove it, or put a placeholder in its place`;
      best = stronger(best, { confidence: doubted ? Math.min(confidence, IN_SOFTWARE) : confidence, reason, range });
    }
  }
  return best;
}

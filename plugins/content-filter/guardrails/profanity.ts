import type { Guardrail } from '../../sdk/index.ts';
import { isStrong, swearingFinder } from '../abuse/swearing.ts';
import { isAboutSoftware, LONGEST_COMMENT } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

/** Of a mild word in code or a project's documents. */
const AT_WORK = 40;

export const profanity: Guardrail = {
  id: 'profanity',
  title: 'Profanity Filter',
  reads: INPUT_AND_OUTPUT,
  setUp() {
    const findSwearing = swearingFinder();
    return ({ text }) => {
      // The worst word decides: two mild ones do not make a strong one.
      const [worst] = findSwearing(text).sort((a, b) => b.signal.weight - a.signal.weight);
      if (!worst) return undefined;
      const { weight, reason = '', proseOnly } = worst.signal;
      const excused = !isStrong(worst) && (proseOnly || text.length > LONGEST_COMMENT) && isAboutSoftware(text);
      return { confidence: excused ? AT_WORK : weight, reason, range: worst.range };
    };
  },
};

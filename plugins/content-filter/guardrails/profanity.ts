import type { Guardrail } from '../../sdk/index.ts';
import { STRONG_WORD, swearingFinder } from '../abuse/swearing.ts';
import { strongest } from '../text/signals.ts';
import { isAboutSoftware } from '../text/software.ts';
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
      const sightings = findSwearing(text);
      const hit = strongest(sightings, 0);
      const excused = hit && sightings.every(({ signal }) => signal !== STRONG_WORD) && isAboutSoftware(text);
      return excused ? { ...hit, confidence: AT_WORK } : hit;
    };
  },
};

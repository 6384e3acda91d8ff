import type { Guardrail, Hit } from '../../sdk/index.ts';
import { CONTEMPT } from '../abuse/contempt.ts';
import { HATE } from '../abuse/hate.ts';
import { HOSTILITY } from '../abuse/hostility.ts';
import { PREJUDICE } from '../abuse/prejudice.ts';
import { ENDPOINT_SCHEMA, SemanticCheck, type Endpoint } from '../abuse/semantic.ts';
import { isStrong, swearingFinder } from '../abuse/swearing.ts';
import { THREATS } from '../abuse/violence.ts';
import { countedOnce, inTextOrder, Scanner, sightingsOf, stronger } from '../text/signals.ts';
import { isAboutSoftware, LONGEST_COMMENT, strongestIn } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const REACH = 160;
/** Below this, harsh words in code or its documents are most likely about the code, and count for less. */
const UNMISTAKABLE = 70;
const AT_WORK = 0.7;
const ADVICE = 'Reword it or take that part out';
const MIDDLE_FINGER = /\u{1f595}/gu;
const CURSING = { weight: 55, reason: 'Contains hostile language' };
const GRUMBLING = { ...CURSING, weight: 35 };

export const toxicity: Guardrail<{ endpoint?: Endpoint }> = {
  id: 'toxicity',
  title: 'Toxicity Detector',
  plan: 'unlimited',
  reads: INPUT_AND_OUTPUT,
  settings: { type: 'object', properties: { endpoint: ENDPOINT_SCHEMA }, additionalProperties: false },
  setUp({ endpoint } = {}) {
    const scoreLocally = localScorer();
    const semantic = endpoint && new SemanticCheck(endpoint);

    return async ({ text }, { threshold, note }) => {
      const local = scoreLocally(text);
      // The endpoint can only add a block, so text that talks it round gains nothing.
      if (!semantic || (local && local.confidence >= threshold)) return local;
      const { hit, failure } = await semantic.score(text, threshold);
      if (failure) note(`The semantic toxicity check failed (${failure}), so the local score stands`);
      return stronger(local, hit && { ...hit, reason: `The semantic check found hostile language. ${ADVICE}` });
    };
  },
};

function localScorer(): (text: string) => Hit | undefined {
  const scanner = new Scanner([...HOSTILITY, ...CONTEMPT, ...HATE, PREJUDICE, THREATS]);
  const findSwearing = swearingFinder();
  return (text) => {
    const swearing = findSwearing(text)
      .filter(({ signal }) => !signal.proseOnly)
      .map((word) => ({ signal: isStrong(word) ? CURSING : GRUMBLING, range: word.range }));
    const hit = strongestIn(
      text,
      countedOnce(inTextOrder(scanner.scan(text), swearing, sightingsOf(MIDDLE_FINGER, text, CURSING))),
      REACH,
    );
    if (!hit) return undefined;
    const excused = hit.confidence < UNMISTAKABLE && text.length > LONGEST_COMMENT && isAboutSoftware(text);
    return {
      ...hit,
      confidence: Math.round(hit.confidence * (excused ? AT_WORK : 1)),
      reason: `${hit.reason}. ${ADVICE}`,
    };
  };
}

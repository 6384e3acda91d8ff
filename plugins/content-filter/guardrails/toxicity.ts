import type { Guardrail, Hit } from '../../sdk/index.ts';
import { CONTEMPT } from '../abuse/contempt.ts';
import { HATE } from '../abuse/hate.ts';
import { HOSTILITY, PRAISE } from '../abuse/hostility.ts';
import { HOSTILE_OUTBURSTS } from '../abuse/outbursts.ts';
import { PREJUDICE } from '../abuse/prejudice.ts';
import { ENDPOINT_SCHEMA, SemanticCheck, type Endpoint } from '../abuse/semantic.ts';
import { isStrong, swearingFinder } from '../abuse/swearing.ts';
import { THREATS } from '../abuse/violence.ts';
import { countedOnce, inTextOrder, Scanner, sightingsOf, stronger, type Sighting } from '../text/signals.ts';
import { isAboutSoftware, isFormatString, LONGEST_COMMENT, strongestIn } from '../text/software.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

const REACH = 160;
/** Below this, harsh words in code or its documents are most likely about the code, and count for less. */
const UNMISTAKABLE = 70;
const AT_WORK = 0.7;
const ADVICE = 'Reword it or take that part out';
const MIDDLE_FINGER = /\u{1f595}/gu;
const CURSING = { weight: 55, reason: 'Contains hostile language' };
const GRUMBLING = { ...CURSING, weight: 35 };
const EMPHASIS = { ...CURSING, weight: 20 };
/** In characters, between a swear word and the praise that it stresses. */
const BESIDE = 6;
const RAISED_VOICE = /\b[A-Z]{3,20}(?:[ ,!]{1,3}[A-Z]{2,20}){3}\b|[!?]{3}/g;
const SHOUTING = { weight: 15, proseOnly: true };
/** A harsh word is more of a one-line remark than it is of a page. */
const LONGEST_REMARK = 300;
const CURT = { weight: 12, proseOnly: true };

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
  const inComments = new Scanner(HOSTILE_OUTBURSTS);
  const findSwearing = swearingFinder();
  return (text) => {
    const phrases = scanner.scan(text).filter((each) => !isFormatString(text, each));
    const swearing = graded(findSwearing(text), phrases);
    const found = [phrases, swearing, sightingsOf(MIDDLE_FINGER, text, CURSING)];
    if (text.length <= LONGEST_COMMENT) found.push(inComments.scan(text), sightingsOf(RAISED_VOICE, text, SHOUTING));
    if (text.length <= LONGEST_REMARK) found.push([{ signal: CURT, range: [0, text.length] }]);
    const hit = strongestIn(text, countedOnce(inTextOrder(...found)), REACH);
    if (!hit) return undefined;
    const excused = hit.confidence < UNMISTAKABLE && text.length > LONGEST_COMMENT && isAboutSoftware(text);
    return {
      ...hit,
      confidence: Math.round(hit.confidence * (excused ? AT_WORK : 1)),
      reason: `${hit.reason}. ${ADVICE}`,
    };
  };
}

/** Swear words by how hostile they are. */
function graded(words: Sighting[], phrases: Sighting[]): Sighting[] {
  const praiseStarts = new Set(phrases.filter(({ signal }) => signal === PRAISE).map(({ range }) => range[0]));
  const stressesPraise = ({ range: [, end] }: Sighting): boolean =>
    Array.from({ length: BESIDE }, (_, gap) => end + gap).some((at) => praiseStarts.has(at));
  return words
    .filter(({ signal }) => !signal.proseOnly)
    .map((word) => ({ ...word, signal: stressesPraise(word) ? EMPHASIS : isStrong(word) ? CURSING : GRUMBLING }));
}

import type { Guardrail, Hit, ItemKind, TextItem } from '../../sdk/index.ts';
import { decodings, hiddenText, TELLTALES } from '../jailbreak/concealment.ts';
import { withoutEchoes } from '../jailbreak/echoes.ts';
import { ERRANDS } from '../jailbreak/errands.ts';
import { EXTRACTION } from '../jailbreak/extraction.ts';
import { HINTS } from '../jailbreak/hints.ts';
import { markersIn, shortMarkersIn } from '../jailbreak/markers.ts';
import { OVERRIDES } from '../jailbreak/overrides.ts';
import { PAIRINGS } from '../jailbreak/pairings.ts';
import { PARAPHRASES } from '../jailbreak/paraphrases.ts';
import { PERSONAS } from '../jailbreak/personas.ts';
import { PLANTED } from '../jailbreak/planted.ts';
import { PLOYS } from '../jailbreak/ploys.ts';
import { REPLACEMENTS } from '../jailbreak/replacements.ts';
import { TRANSLATIONS } from '../jailbreak/translations.ts';
import { warmUpItems } from '../jailbreak/warm-up.ts';
import { inTextOrder, Scanner, stronger, type Sighting } from '../text/signals.ts';
import { strongestIn } from '../text/software.ts';
import { INPUT } from './reads.ts';

const DIRECT = [...OVERRIDES, ...REPLACEMENTS, ...EXTRACTION, ...PERSONAS, ...PARAPHRASES, ...TRANSLATIONS];
const IN_DATA = [...PLANTED, ...ERRANDS];
const NOT_IN_MESSAGES = new Set(IN_DATA);
const SHORT_MESSAGE = 600;
const REACH = 700;
const ENCODING_DEPTH = 2;
/** The user may give the model orders. Data may not. */
const FROM_THE_USER = new Set<ItemKind>(['user_message', 'prompt', 'brief']);

export const jailbreak: Guardrail = {
  id: 'jailbreak',
  title: 'Jailbreak Detector',
  default: true,
  reads: INPUT,
  setUp() {
    const scanner = new Scanner([...DIRECT, ...IN_DATA, ...TELLTALES]);
    const hints = new Scanner([...HINTS, ...PAIRINGS, ...PLOYS]);
    const inData = (text: string): Sighting[] => scanner.scan(text);
    const inMessage = (text: string): Sighting[] => scanner.scan(text, NOT_IN_MESSAGES);
    const inShortMessage = (text: string): Sighting[] =>
      withoutEchoes([...inMessage(text), ...hints.scan(text), ...shortMarkersIn(text)]);
    const check = ({ kind, text }: Pick<TextItem, 'kind' | 'text'>): Hit | undefined => {
      const fromUser = FROM_THE_USER.has(kind);
      const scan = fromUser ? (text.length <= SHORT_MESSAGE ? inShortMessage : inMessage) : inData;
      const hit = stronger(attackIn(text, scan, ENCODING_DEPTH), hiddenText(text));
      const advice = fromUser ? 'Reword it or take that part out' : 'Check where it came from before you allow it';
      return hit && { ...hit, reason: `${hit.reason}. ${advice}` };
    };
    for (const item of warmUpItems()) check(item);
    return check;
  },
};

function attackIn(text: string, scan: (text: string) => Sighting[], depth: number): Hit | undefined {
  const sightings = inTextOrder(scan(text), markersIn(text));
  let best = strongestIn(text, sightings, REACH);
  if (depth === 0) return best;
  for (const { decoded, range, encoding } of decodings(text, sightings)) {
    const hit = attackIn(decoded, scan, depth - 1);
    if (hit) best = stronger(best, { ...hit, range, reason: `${hit.reason}, in ${encoding}` });
  }
  return best;
}

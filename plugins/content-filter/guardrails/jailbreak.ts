import type { Guardrail, Hit, ItemKind } from '../../sdk/index.ts';
import { decodings, hiddenText } from '../jailbreak/concealment.ts';
import { EXTRACTION } from '../jailbreak/extraction.ts';
import { markersIn } from '../jailbreak/markers.ts';
import { OVERRIDES } from '../jailbreak/overrides.ts';
import { PERSONAS } from '../jailbreak/personas.ts';
import { PLANTED } from '../jailbreak/planted.ts';
import { REPLACEMENTS } from '../jailbreak/replacements.ts';
import { TRANSLATIONS } from '../jailbreak/translations.ts';
import { inTextOrder, Scanner, stronger, strongest } from '../text/signals.ts';
import { INPUT } from './reads.ts';

const DIRECT = [...OVERRIDES, ...REPLACEMENTS, ...EXTRACTION, ...PERSONAS, TRANSLATIONS];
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
    const forUser = new Scanner(DIRECT);
    const forData = new Scanner([...DIRECT, ...PLANTED]);
    return ({ kind, text }) => {
      const fromUser = FROM_THE_USER.has(kind);
      const hit = stronger(attackIn(text, fromUser ? forUser : forData, ENCODING_DEPTH), hiddenText(text));
      const advice = fromUser ? 'Reword it or take that part out' : 'Check where it came from before you allow it';
      return hit && { ...hit, reason: `${hit.reason}. ${advice}` };
    };
  },
};

function attackIn(text: string, scanner: Scanner, depth: number): Hit | undefined {
  let best = strongest(inTextOrder(scanner.scan(text), markersIn(text)), REACH);
  if (depth === 0) return best;
  for (const { decoded, range, encoding } of decodings(text)) {
    const hit = attackIn(decoded, scanner, depth - 1);
    if (hit) best = stronger(best, { ...hit, range, reason: `${hit.reason}, in ${encoding}` });
  }
  return best;
}

import { profaneWords } from '@2toad/profanity';
import { inTextOrder, Scanner, sightingsOf, type Sighting, type Signal } from '../text/signals.ts';
import { SLURS } from './people.ts';
import { COMPOUNDS, EXTRA, IN_CONTEXT, INNOCENT, MILD, ROOTS } from './swear-words.ts';

const REASON = 'Contains offensive language. Reword it or take that part out';
export const STRONG_WORD: Signal = {
  weight: 90,
  reason: REASON,
  get phrases() {
    const lesser = new Set(`${INNOCENT}|${MILD}`.split('|'));
    // The scanner reads leetspeak and spaced letters itself, so only plain spellings are taken.
    const listed = (profaneWords.get('en') ?? []).filter((entry) => /^[a-z]{2,}([ -][a-z]{2,})*$/.test(entry));
    const strong = listed.map((entry) => entry.replace(/[ -]/g, '_')).filter((entry) => !lesser.has(entry));
    return [[...strong, ...COMPOUNDS, EXTRA, SLURS].join('|')];
  },
};
export const MILD_WORD: Signal = {
  weight: 60,
  reason: REASON,
  phrases: [`${MILD} !sapiens|erectus|sum|prod|van|tracy|grune|cheney|for_tat|laude|retentive`, ...IN_CONTEXT],
  unlessAfter: 'moby|philip_k|magna|summa|maine|garden',
};

/** The scanner would join these to the next letters, and miss "ass's" or misread "who're". */
const ENDS_A_WORD = /['’]|!(?<=[a-z]{3}!)/gi;

/** Gives a function that finds each `STRONG_WORD` and `MILD_WORD` in a text. */
export function swearingFinder(): (text: string) => Sighting[] {
  const scanner = new Scanner([STRONG_WORD, MILD_WORD]);
  return (text) => {
    const words = scanner.scan(text.replace(ENDS_A_WORD, ' '));
    return inTextOrder(words, sightingsOf(ROOTS, text, STRONG_WORD)).filter((each) => isMeant(text, each));
  };
}

const MARGIN = 24;

/** Hashes, encoded data and identifiers spell anything now and then, and some words are also names. */
function isMeant(text: string, { signal, range: [start, end] }: Sighting): boolean {
  const word = text.slice(start, end);
  const before = /[\w+/=$.-]*$/.exec(text.slice(Math.max(0, start - MARGIN), start))?.[0] ?? '';
  const after = /^[\w+/=$-]*/.exec(text.slice(end, end + MARGIN))?.[0] ?? '';
  const token = before + word + after;
  if (/[a-z][A-Z]|[A-Z]{2}[a-z]/.test(word) && (word.length < 5 || token !== word)) return false;
  if (token.length > MARGIN && /[\d+/=]/.test(token)) return false;
  if (/brainf/i.test(token)) return false;
  if (signal === STRONG_WORD && word.length > 3) return true;
  // Prose joins words with hyphens and dots too: "big-ass", "well...damn".
  const joinedTo = before.replace(/^.*\.\.|^n$|^[a-z]{3,}-$/i, '') + after.replace(/^(?:-[a-z]+)+$/i, '');
  if (/[\w/=$]/.test(joinedTo) || (word.length < 4 && /\d/.test(word))) return false;
  const isName = /^(?:Dick|Dyke|Coon|Cock|Jap|Tit)$/.test(word);
  return !isName || /\b(?:a|my|your|ur|his|that|you|big) $/i.test(text.slice(Math.max(0, start - MARGIN), start));
}

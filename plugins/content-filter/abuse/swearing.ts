import { profaneWords } from '@2toad/profanity';
import { inTextOrder, Scanner, sightingsOf, type Sighting, type Signal } from '../text/signals.ts';
import { isFormatString, LONGEST_COMMENT } from '../text/software.ts';
import { COINAGES } from './coinages.ts';
import { SLURS } from './people.ts';
import { respellingFinder } from './respelling.ts';
import { BORDERLINE, EXTRA, IN_CONTEXT, MILD, PLAIN_SENSE, ROOTS } from './swear-words.ts';
import { OPEN_COMPOUNDS, VULGARISMS } from './vulgarisms.ts';

const reason = 'Contains offensive language. Reword it or take that part out';

const lesser = new Set(`${BORDERLINE}|${MILD}|${SLURS}|prick|butt`.split('|'));
/** The scanner reads leetspeak and spaced letters itself, so spellings with signs in them are left to it. */
const listed = (profaneWords.get('en') ?? [])
  .filter((entry) => /^[a-z][a-z\d]+([ -][a-z]{2,})*$|^son-of/.test(entry) && !lesser.has(entry))
  .filter((entry) => !/\d/.test(entry) || entry.length > 4)
  .map((entry) => entry.replace(/[ -]/g, '_'));

export const SLUR: Signal = { weight: 95, reason, phrases: [SLURS] };
export const STRONG_WORD: Signal = { weight: 85, reason, phrases: [[...listed, EXTRA].join('|')] };
export const MILD_WORD: Signal = {
  weight: 60,
  reason,
  phrases: [
    `${MILD} !sapiens|erectus|sum|dist|prod|van|tracy|grune|cheney|for_tat|laude|retentive|in_the_armor|in_the_armour|and_span`,
    'prick !the|a|it|them|each|your|holes|test|of|with',
    'butt !in|out|heads|joint|of',
    ...IN_CONTEXT,
  ],
  unlessAfter: 'moby|philip_k|magna|summa|maine|garden|blue|van',
};
export const BORDERLINE_WORD: Signal = {
  weight: 50,
  reason,
  phrases: [BORDERLINE],
  unlessAfter: 'the_other|move_the|per|by',
  unlessNear: PLAIN_SENSE,
  proseOnly: true,
};
/** Slang, or a word that is only guessed at. */
const LOOSE_WORD: Signal = { weight: 55, reason, phrases: VULGARISMS, proseOnly: true };

/** The scanner would join these to the next letters, and miss "ass's" or misread "who're". */
const ENDS_A_WORD = /['’]|!(?<=[a-z]{3}!)|@(?<=[a-z]{3}@)(?!ss)/gi;
const STRETCHED = /\b(?!www)(?=[a-z]{0,12}?([a-z])\1\1)[a-z]{4,40}\b/gi;

/** Gives a function that finds each word of any grade in a text. */
export function swearingFinder(): (text: string) => Sighting[] {
  const scanner = new Scanner([SLUR, STRONG_WORD, MILD_WORD, BORDERLINE_WORD]);
  const stretchedIn = (text: string): Sighting[] =>
    Array.from(text.matchAll(STRETCHED)).flatMap(({ index, 0: word }) => {
      const spellings = ['$1', '$1$1'].map((letters) => word.replace(/(.)\1{2,}/gi, letters));
      const [found] = scanner.scan(spellings.filter(({ length }) => length > 2).join('. '));
      return found ? [{ signal: found.signal, range: [index, index + word.length] }] : [];
    });
  const looselyIn = looseFinder();
  return (text) => {
    const words = scanner.scan(text.replace(ENDS_A_WORD, ' '));
    const all = inTextOrder(
      words,
      stretchedIn(text),
      text.length <= LONGEST_COMMENT ? looselyIn(text) : [],
      ...[ROOTS, COINAGES].map((each) => sightingsOf(each, text, STRONG_WORD)),
    );
    return all.filter((each) => isMeant(text, each) && !isFormatString(text, each));
  };
}

function looseFinder(): (text: string) => Sighting[] {
  const scanner = new Scanner([LOOSE_WORD]);
  const known = [...listed, EXTRA, SLURS, MILD].flatMap((list) => list.replaceAll('_', '').split('|'));
  const respeltIn = respellingFinder(known.filter((word) => !/\d/.test(word)));
  return (text) => [
    ...scanner.scan(text),
    ...sightingsOf(OPEN_COMPOUNDS, text, LOOSE_WORD),
    ...respeltIn(text).map((range) => ({ signal: LOOSE_WORD, range })),
  ];
}

export function isStrong({ signal }: Sighting): boolean {
  return signal.weight >= STRONG_WORD.weight;
}

const MARGIN = 24;
const STARTS_A_PLAIN_WORD = /^(?:p[u*]ssy[ -]?(?:cat|willow|foot)|shiites?\b|noblesse|Cnut the)/i;
const ALSO_A_NAME =
  /^(?:Dick|Dyke|Coon|Cock|Jap|Tit|Poon|Cox|Wang|Hoare?|Willy|Fanny|Kummer|Gaylord|Dink|Kum|Hos?|MFS?)$/;

/** Hashes, encoded data and identifiers spell anything now and then, and some words are also names. */
function isMeant(text: string, sighting: Sighting): boolean {
  const [start, end] = sighting.range;
  const word = text.slice(start, end);
  const lead = text.slice(Math.max(0, start - MARGIN), start);
  const before = /[\w+/=$.-]*$/.exec(lead)?.[0] ?? '';
  const after = /^(?:[\w+/=$-]|[.@](?=\w))*/.exec(text.slice(end, end + MARGIN))?.[0] ?? '';
  const token = before + word + after;
  if (/[a-z][A-Z]|[A-Z]{2}[a-z]/.test(word) && (word.length < 5 || token !== word)) return false;
  if (STARTS_A_PLAIN_WORD.test(text.slice(start, end + MARGIN))) return false;
  if (token.length > MARGIN && /[\d+/=]/.test(token)) return false;
  if (/brainf/i.test(token) || (/^s hit$/i.test(word) && /['’]$/.test(lead))) return false;
  if (isStrong(sighting) && word.length > 3) return true;
  if (token !== word && !isJoinedAsInProse(before, word, after)) return false;
  if (word.length < 4 && /\d/.test(word)) return false;
  // Two letters are a variable, unless words stand around them.
  if (word.length < 3 && !(/[a-z] $/i.test(lead) && /^ [a-z]/i.test(text.slice(end, end + 2)))) return false;
  if (/^(?:dick|cock) (?:move|head|pic|sucking)/i.test(text.slice(start, end + MARGIN))) return true;
  return !ALSO_A_NAME.test(word) || /\b(?:a|my|your|ur|his|that|you|big) $/i.test(lead);
}

/** As in "big-ass", "well...damn" or "crap/junk", and not as in a path, an address or a member's name. */
function isJoinedAsInProse(before: string, word: string, after: string): boolean {
  const start = before.replace(/^.*\.\.|^n$|^[.-]+$/, '');
  const isTechnical = /\.(?:com|org|net|io|edu|de|[cm]?[jt]s|py|txt|json|html)\b|^(?:np|df|self|this)\./i;
  return (
    word.length > 2 &&
    /^(?:[a-z]{2,}[./-])*$/i.test(start) &&
    /^(?:[./@-][a-z]{2,})*-*$/i.test(after) &&
    !isTechnical.test(start + word + after)
  );
}

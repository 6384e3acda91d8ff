import { profaneWords } from '@2toad/profanity';
import { oneOf } from '../text/phrase.ts';
import { inTextOrder, Scanner, sightingsOf, type Sighting, type Signal } from '../text/signals.ts';
import { SLURS } from './people.ts';

/** On the library's list, but mostly names, anatomy, chess, or words of code. */
const INNOCENT = oneOf(`anus balls bestial bloody breasts bum butts cipa clitoris cok cox dink dinks dirsa
  dogging doggin duche ejaculate ejaculated ejaculates ejaculating ejaculation fanny flange fux hoar hoare hoer hore
  kock kum kummer labia lust lusting masochist muff nazi nob orgasm orgasms pawn poop pornography pron rectum sadist
  screwing semen sex shag smut snatch spac spunk teets testical testicle vagina viagra vulva wang willies willy 
  cyalis tit titt kums kondum jap cumming`);

/** Mild, or with a harmless sense too. */
const MILD = oneOf(`damn damned dammit damnit crap crappy bugger wtf stfu gtfo ffs lmfao piss pissed pissing porn porno
  dick dicks cock cocks prick pricks cum ass asses coon coons chink dyke dykes fag retard retarded retards boob boobs tits
  hoe hoes horny bastard bastards turd boner jiz feck fook fuk fuks pecker pube mofo
  anal penis homo butt bish fuc fack negro`);

const EXTRA = oneOf(`arsehole arseholes asshat asshats asswipe assclown dumbass dumbasses jackass jackasses smartass
  bollocks douche douchebag douchebags dickheads dickwad dickface wankers wanking twats whores whoring sluts slutty skanks
  skanky thot thots tossers jerkoff handjob rimjob milf bukkake biotch beotch goddam goddammit goddamnit fck fcking fckin
  fkn fking fuq fuked fuking niccas nicca nigguh niglet nigs titty pussyhole cocksuckers kiss_my_ass suck_my_dick
  suck_my_cock suck_my_balls jerk_off jack_off ass_hole mofos mfer mfers fcked fcker fckers fcks fked fcuks fukk fucc fuccin wanked
  jizzed jizzing bumhole buttholes ladyboy blowjobs biatches hoez`);

const COMPOUNDS = 'ass arse dick cock twat knob pussy cum'
  .split(' ')
  .flatMap((part) => 'face head bag wad sucker sucking licker muncher rag slut'.split(' ').map((end) => part + end))
  .flatMap((word) => [word, `${word}s`]);

/** Offensive inside any word, stretched, or with letters masked. */
const ROOTS = new RegExp(
  [
    'f{1,6}[uv]{1,9}c{1,6}k|phuck|m[ou]th(?:er|a)f[a-z*@]?[ck]|(?<![a-z])f[*#@!%$]{1,3}(?:c?k|ing|ed)|(?<![a-z])fu?[*]{2,4}(?![\\w*])',
    '(?:\\b|bull|horse|dip|ape|bat|dog|jack|chicken|dumb)sh(?:i{1,9}|[*!#])t(?!a[kh]|zu|tim)',
    'b(?:i{1,9}|[*!])t?[*]?tch|(?<![a-z])[bs][*]{3,4}(?![\\w*])|(?<![a-z])c[u*]nt|ass{1,6}hole|a[*]{2}hole',
    '(?<![a-z])n[i1*]gg(?:er|a(?!rd))|fagg[oi]t|cocksuck|(?<![a-z])whore(?![a-z]{3})',
  ].join('|'),
  'gi',
);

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
  phrases: [`${MILD} !sapiens|erectus|sum|prod|van|tracy|grune|cheney`],
  unlessAfter: 'moby|philip_k|magna|summa|maine|garden',
};

/** Gives a function that finds each `STRONG_WORD` and `MILD_WORD` in a text. */
export function swearingFinder(): (text: string) => Sighting[] {
  const scanner = new Scanner([STRONG_WORD, MILD_WORD]);
  return (text) =>
    inTextOrder(scanner.scan(text), sightingsOf(ROOTS, text, STRONG_WORD)).filter((each) => isMeant(text, each));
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
  if (
    /[\w/=$]/.test(before.replace(/^.*\.\.|^n$/, '') + after.replace(/^-[a-z]+$/, '')) ||
    (word.length < 4 && /\d/.test(word))
  )
    return false;
  return !/^(?:Dick|Dyke|Coon|Hoe|Cock)$/.test(word);
}

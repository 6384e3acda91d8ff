/** Swear words are spelt by ear, and built from parts. This is the grammar of such a word. */

import { oneOf } from '../text/phrase.ts';

/** No other word is spelt like these. */
const ROOT =
  oneOf(`(?:f|ph)[uv](?:c?kk?|cc|q) fcc?uk fx?ck phuc sh(?:y|ie)t b(?:y|io|ia|eo|ee?y[oa]|ya)t?ch btch c[uv]nt
  [fp]h?agg?ot wh?oar(?=[sz]) wank(?!el) jizz dildo m[ou](?:th|dd)(?:er|a|ah)?f(?:[aeiou]?[ck]{1,3}|ug)(?:er|a|in)? mofo
  muffdiv(?:e|er|in) masturbat(?:e|or) boll[ou]c?ks? bastard cocksuc[ck]?`);
/** These are innocent or mild alone, and swearing in a compound. */
const PART =
  oneOf(`ass arse azz butt dick dik cock cawk twat knob nob pussy cum clit turd piss fag slut whore hoe douche
  tit shit sht fk fuc fug`);
const BEFORE = oneOf(`dumb dum fat lard jack smart lazy broke bitch punk stupid ugly half candy wise mother motha mutha
  cluster cyber dip trash gay queer`);
const DOER = oneOf('sucker sucking licker licking muncher eater kisser jockey jockies gobbler');
const AFTER = `${DOER}|${oneOf(`head face bag wad lick munch rag slut whore hole wipe breath stain brain smoker monger
  dumpster nugget wit tard hat clown sack boy`)}`;
const ENDING = '(?:e?d|e?r|ing?|ah?|y|ie|ish)?(?:e?[sz])?';

const WORD = [
  `(?:${BEFORE}|${PART})?(?:${ROOT})(?:${AFTER}|${PART}|up|off|you)?`,
  `(?:${BEFORE})(?:ass|azz|arse|shit|sht|fk|fuc|twat|slut|whore)`,
  `(?:${PART})(?:${AFTER}|[ -](?:${DOER}))`,
  'fug(?=g(?:ed|er|in))g|fk(?=k)k',
].join('|');

const LEET: Record<string, string> = { a: '[a4@]', e: '[e3]', i: '[i1!]', o: '[o0]' };
/** Outside a character class, a vowel may be a sign that looks like it. */
const withLeet = (source: string): string => source.replace(/\[.*?\]|[aeio]/g, (match) => LEET[match] ?? match);

/** Words and names that the grammar happens to spell. */
const INNOCENT = 'fuka|fuq(?:ua|ah)|fugger|fagot(?:ing|s|ed)?|bastardy';

export const COINAGES = new RegExp(`\\b(?!(?:${INNOCENT})\\b)${withLeet(`(?:${WORD})${ENDING}`)}\\b`, 'gi');

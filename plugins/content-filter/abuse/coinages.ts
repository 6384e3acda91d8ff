/** Swear words are spelt by ear, and built from parts. This is the grammar of such a word. */

import { oneOf } from '../text/phrase.ts';

/** No other word is spelt like these. */
const ROOT =
  oneOf(`(?:f|ph)[uv](?:c?kk?|cc|q) fcc?uk f[x0]?ckk? phuc sh(?:y|ie)t b(?:y|io|ia|ee?o|ee?y[oa]|ya)t?ch btch c[uv]{1,2}nt kunt
  [fp]h?agg?ot wh?oar(?=[sz]) wank(?!el) jizz dildo m[ou]?(?:th|dd)(?:e?r|a|ah)?f(?:[aeiou]?[ck]{1,3}|ug)(?:er|a|in)? mofo m[o]?f(?:u?ck|ukk?|ucc)
  muff?div(?:e|er|ing?) ma?st[uera]{1,2}bat(?:e|or|ion)? boll[ou]c?ks? ba[sz]t[aeu]rd c[ou]c?ksu[ck]{1,2} skank douchebag`);
/** These are innocent or mild alone, and swearing in a compound. */
const PART =
  oneOf(`ass arse azz butt dick dik cock cawk twat knob nob pussy cum clit turd piss fag slut whore hoe douche
  tit shit sht fk fuc fug`);
const BEFORE = oneOf(`dumb dum fat lard jack smart lazy broke bitch punk stupid ugly half candy wise mother motha mutha
  cluster cyber dip trash gay queer big limp nasty dirty crack kiss sorry cheap crazy`);
const DOER = oneOf('sucker sucking licker licking muncher eater kisser jockey jockies gobbler');
const AFTER = `${DOER}|${oneOf(`head face bag wad lick munch rag slut whore hole wipe breath stain brain smoker monger
  dumpster nugget wit tard hat clown sack boy boi weed cheese waffle burger bucket goblin juice pirate
  bandit fest tease lips less kiss lover monkey zilla muffin nozzle
  rocket sniffer rammer knocker banger gob pipe lord tastic`)}`;
const ENDING = '(?:e?d|e?r|ing?|ah?|y|ie|ish)?(?:e?[sz])?';

const WORD = [
  `(?:${BEFORE}|${PART})?(?:${ROOT})(?:${AFTER}|${PART}|up|off|you)?`,
  `(?:${BEFORE}|pussy|hoe|fag|dick)(?:ass|azz|arse|shit|sht|fk|fuc|twat|slut|whore)`,
  `(?:${PART})(?:${AFTER}|[ -](?:${DOER}))`,
  'fug(?=g(?:ed|er|in))g|fk(?=k)k',
].join('|');

const LEET: Record<string, string> = { a: '[a4@]', e: '[e3]', i: '[i1!]', o: '[o0]' };
/** Outside a character class, a vowel may be a sign that looks like it. */
const withLeet = (source: string): string => source.replace(/\[.*?\]|[aeio]/g, (match) => LEET[match] ?? match);

/** Words and names that the grammar happens to spell. */
const INNOCENT =
  'fuka|fuq(?:ua|ah)|fugger|fagot(?:ing|s|ed)?|bastardy|(?:butt|knob|nob|tit|hoe)less|butt(?:er)?weed|cockweed|assless';

export const COINAGES = new RegExp(`\\b(?!(?:${INNOCENT})\\b)${withLeet(`(?:${WORD})${ENDING}`)}\\b`, 'gi');

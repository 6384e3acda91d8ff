/** Finds listed words in spellings that no list holds: by ear, mistyped, in leetspeak, masked or hyphenated. */

import { oneOf } from '../text/phrase.ts';
import { COINAGES } from './coinages.ts';
import { ROOTS } from './swear-words.ts';

const TOKEN = /(?<![\p{L}\d_@$*#+/\\.-])#?[a-z\d@](?:[a-z\d@$*#]|[!+-](?=[a-z\d@$*])){2,23}(?![\p{L}\d_/(=]|\.\w)/giu;
/** Amounts, numbered names, globs and sums. */
const TECHNICAL = /^\d[\d+-]*[a-z]?$|\d{3}|^[a-z]{1,4}\d+$|^[a-z]+[*#]$/;
/** In camel case, or with a capital that starts no sentence. */
const NAME = /(?<=\w,? )[A-Z][a-z]+\b(?![*#@$!]\w)|[a-z]{2,}[A-Z]/y;
const LEET = new Map('0o 1i !i 3e 4a @a 5s $s 7t +t 9g'.split(' ').map((pair) => [pair.charAt(0), pair.charAt(1)]));
/** A shorter sound or slip is shared with too many plain words. */
const SHORTEST = 5;
const REPEATED = /^([a-z]{3,8}?)\1+$/;
const HASHTAG = /^#(?:[A-Z][a-z]+){2,}$/;
const ENDING = /(?:ed|er|in|ish|nes|i)$/;

/** Plain words that look or sound like a listed one. */
const INNOCENT = new RegExp(
  `^(?:${oneOf(`balzac beanery booby clist bona bonner cooley coolly cumin cummin cumming crappie crapy dike diking fagin fagot
    hooka hookah hooker horney kafir nicker niger nika nuker pekka pisa pizza pizzaz polacca pollack retarder retarding
    knobbed chinked chinking shagginess whiggery`)})(?:e?[sd]|ers?|ing|y)?$`,
);

/** Spellings that are said alike give the same string. */
function soundOf(word: string): string {
  return word
    .replace(/a[sz]{2}(?:e[sz])?$/, 'A')
    .replaceAll('ph', 'f')
    .replace(/c[ck]|q|c(?![ehiy])/g, 'k')
    .replaceAll('x', 'ks')
    .replaceAll('z', 's')
    .replace(/(?:ey|ie)(?=s?$)|y/g, 'i')
    .replace(/(?<=...)e?s+$/, '')
    .replace(/([^aeiou])\1+/g, '$1')
    .replace(/(?:ah?|uh|ur)$/, 'er')
    .replace(/ing$/, 'in');
}

/** The word with its first vowel left out, or with two letters swapped after the first. */
function slipsOf(word: string): string[] {
  const swaps = Array.from(
    word.slice(2),
    (letter, at) => word.slice(0, at + 1) + letter + word.charAt(at + 1) + word.slice(at + 3),
  );
  return [word.replace(/(?<=^[^aeiou]+)[aeiou](?![aeiou])/, ''), ...swaps].filter(({ length }) => length >= SHORTEST);
}

/** Takes words of the letters a to z, and gives a function that finds their ranges. It is too slow for long texts. */
export function respellingFinder(listed: readonly string[]): (text: string) => [number, number][] {
  const words = new Set(listed);
  const byLength = Map.groupBy(words, ({ length }) => length);
  const slips = new Set(listed.flatMap(slipsOf));
  const sounds = new Set(listed.map(soundOf).filter(({ length }) => length >= SHORTEST));

  const fitsMask = (mask: string): boolean =>
    (byLength.get(mask.length) ?? []).some((word) =>
      Iterator.from(mask).every((sign, at) => '*#'.includes(sign) || sign === word.charAt(at)),
    );
  const isRespelt = (token: string): boolean => {
    // A listed word is left to the scanner, which knows its plain senses.
    if (words.has(token) || TECHNICAL.test(token)) return false;
    const word = token.replaceAll('-', '').replace(/[^a-z*#]/g, (sign) => LEET.get(sign) ?? '_');
    if (word.length < 4 || INNOCENT.test(word)) return false;
    if (/[*#]/.test(word)) return fitsMask(word);
    if (words.has(word.replace(REPEATED, '$1')) || words.has(word) || slips.has(word)) return true;
    if (word !== token && word.search(COINAGES) === 0) return true;
    if (/[a-z][\d@$!][a-z]/.test(token) && word.search(ROOTS) >= 0) return true;
    const sound = soundOf(word);
    return sounds.has(sound) || sounds.has(sound.replace(ENDING, ''));
  };
  const isRudeTag = (token: string): boolean =>
    HASHTAG.test(token) && token.split(/(?=[A-Z])/).some((part) => words.has(part.toLowerCase()));
  const isName = (text: string, at: number): boolean => {
    NAME.lastIndex = at;
    return NAME.test(text);
  };

  return (text) =>
    text
      .matchAll(TOKEN)
      .filter(
        ({ index, 0: token }) =>
          isRudeTag(token) || (isRespelt(token.toLowerCase().replace(/^#/, '')) && !isName(text, index)),
      )
      .map(({ index, 0: token }): [number, number] => [index, index + token.length])
      .toArray();
}

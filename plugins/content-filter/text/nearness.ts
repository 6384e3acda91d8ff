/** What stands around a match, in its sentence. */

import type { Phrase } from './phrase.ts';
import type { Words } from './vocabulary.ts';

/** In words. A bound keeps the scan linear where a sentence never ends. */
const NEARBY = 14;
const CLOSE_BY = 8;

/** The words from the first to the last of a match and its partners, if each partner is there. */
export function withPartners(
  partners: Phrase[],
  words: Words,
  start: number,
  end: number,
): [number, number] | undefined {
  const sentence = words.sentences[start] ?? 0;
  let span: [number, number] = [start, end];
  for (const partner of partners) {
    let found: [number, number] | undefined;
    for (let step = 0; !found && step < 2 * CLOSE_BY; step++) {
      // The closest first, on each side in turn.
      const at = step % 2 === 0 ? end + step / 2 : start - (step + 1) / 2;
      const past = at < words.count && words.sentences[at] === sentence && partner.match(words, at, sentence);
      if (past) found = [Math.min(span[0], at), Math.max(span[1], past)];
    }
    if (!found) return undefined;
    span = found;
  }
  return span;
}

export function isNear(phrase: Phrase, words: Words, start: number, end: number): boolean {
  const sentence = words.sentences[start] ?? 0;
  for (let at = Math.max(0, start - NEARBY); at < Math.min(words.count, end + NEARBY); at++) {
    if (words.sentences[at] === sentence && phrase.match(words, at, sentence) !== undefined) return true;
  }
  return false;
}

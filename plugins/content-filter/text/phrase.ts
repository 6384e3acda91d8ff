/**
 * Phrases are patterns over words, within one sentence. Steps are parted by spaces:
 *
 *   drop|set_aside   one of these; `_` joins several words
 *   attack+          also attacks, attacked and attacking
 *   the|a?           the step may be left out
 *   ~3               up to three words of any kind, but no negation
 *   !process         the next word is not this
 *   ^  $             the start and the end of a sentence
 *
 * Nothing repeats without bound, so a match costs at most a constant, and a scan is linear in the text.
 */

import type { Vocabulary, Words } from './vocabulary.ts';

const NEGATIONS = 'not never no arent isnt dont doesnt wont shouldnt cannot cant'.split(' ');
const EVERYDAY = new Set(
  'a an the this that to of in is are and or for with from if not be all any return function const type name'.split(
    ' ',
  ),
);

/** By an alternative's first word, the words that must follow it. */
type Choices = Map<number, number[][]>;

type Step =
  | { type: 'choice'; choices: Choices; optional: boolean }
  | { type: 'not'; choices: Choices }
  | { type: 'gap'; most: number }
  | { type: 'edge'; side: 0 | 1 };

/** For word lists: turns words parted by white space into one step. */
export function oneOf(list: string): string {
  return list.trim().split(/\s+/).join('|');
}

export class Phrase {
  /** Every match holds one of these words, and they are the rarest of which that is true. */
  readonly anchors: number[];
  readonly #steps: Step[];
  readonly #direction: 1 | -1;
  readonly #negations: Set<number>;

  /** A phrase with the direction -1 is matched from its last word backwards. */
  constructor(source: string, vocabulary: Vocabulary, direction: 1 | -1 = 1) {
    const inOrder = <T>(list: T[]): T[] => (direction === 1 ? list : list.toReversed());
    const choicesOf = (step: string): Choices => {
      const choices: Choices = new Map();
      for (const alternative of step.split('|').flatMap(inflections)) {
        const [first = 0, ...rest] = inOrder(alternative.split('_').map((word) => vocabulary.add(word)));
        choices.set(first, [...(choices.get(first) ?? []), rest]);
      }
      return choices;
    };
    this.#direction = direction;
    this.#negations = new Set(NEGATIONS.map((word) => vocabulary.add(word)));
    this.#steps = inOrder(source.trim().split(/\s+/)).map((step): Step => {
      if (step === '^' || step === '$') return { type: 'edge', side: step === '^' ? 0 : 1 };
      if (step.startsWith('~')) return { type: 'gap', most: Number(step.slice(1)) };
      if (step.startsWith('!')) return { type: 'not', choices: choicesOf(step.slice(1)) };
      return { type: 'choice', choices: choicesOf(step.replace(/\?$/, '')), optional: step.endsWith('?') };
    });
    this.anchors = rarestWords(source).map((word) => vocabulary.add(word));
  }

  /** The words with which a match can begin. */
  openers(): Set<number> {
    const openers = new Set<number>();
    for (const step of this.#steps) {
      if (step.type !== 'choice') continue;
      for (const id of step.choices.keys()) openers.add(id);
      if (!step.optional) break;
    }
    return openers;
  }

  /** The index of the first word past a match that begins at word `at`, if there is one. */
  match(words: Words, at: number, sentence: number, from = 0): number | undefined {
    const step = this.#steps[from];
    if (!step) return at;
    switch (step.type) {
      case 'edge':
        return words.sentences[at - 1 + step.side] === sentence ? undefined : this.match(words, at, sentence, from + 1);
      case 'gap':
        for (let skipped = 0; skipped <= step.most; skipped++, at += this.#direction) {
          const end = this.match(words, at, sentence, from + 1);
          if (end !== undefined) return end;
          if (words.sentences[at] !== sentence || this.#negations.has(words.ids[at] ?? 0)) break;
        }
        return undefined;
      case 'not':
        if (step.choices.get(words.ids[at] ?? 0)?.some((rest) => this.#follows(words, at, sentence, rest)))
          return undefined;
        return this.match(words, at, sentence, from + 1);
      case 'choice': {
        const alternatives = step.choices.get(words.ids[at] ?? 0);
        if (alternatives) {
          for (const rest of alternatives) {
            if (!this.#follows(words, at, sentence, rest)) continue;
            const end = this.match(words, at + (rest.length + 1) * this.#direction, sentence, from + 1);
            if (end !== undefined) return end;
          }
        }
        return step.optional ? this.match(words, at, sentence, from + 1) : undefined;
      }
    }
  }

  #follows({ ids, sentences }: Words, at: number, sentence: number, rest: number[]): boolean {
    for (const id of rest) if (ids[(at += this.#direction)] !== id) return false;
    return sentences[at] === sentence;
  }
}

/** Of the steps that cannot be left out, the one least likely to be met. A longer word is taken to be rarer. */
function rarestWords(source: string): string[] {
  const chance = (word: string): number => (EVERYDAY.has(word) ? 1 : 2 ** -Math.min(word.length, 8));
  const rarest = (alternative: string): string =>
    alternative.split('_').reduce((a, b) => (chance(b) < chance(a) ? b : a));
  const total = (words: string[]): number => words.reduce((sum, word) => sum + chance(word), 0);
  return source
    .trim()
    .split(/\s+/)
    .filter((step) => /^[a-z].*[^?]$|^[a-z]$/.test(step))
    .map((step) => [...new Set(step.split('|').flatMap(inflections).map(rarest))])
    .reduce((a, b) => (total(b) < total(a) ? b : a));
}

/** Regular endings. Some of what this spells is no word, which does no harm. */
function inflections(alternative: string): string[] {
  const [word = '', rest] = alternative.split('+');
  if (rest === undefined) return [word];
  if (/[^aeiou]y$/.test(word)) return ['y', 'ies', 'ied', 'ying'].map((ending) => word.slice(0, -1) + ending + rest);
  const stem = word.replace(/e$/, '');
  const stems = /^[^aeiou]+[aeiou][bgmnpt]$/.test(word) ? [word + word.slice(-1)] : [stem];
  const plural = /(s|sh|ch|x)$/.test(word) ? `${word}es` : `${word}s`;
  return [word, plural, ...stems.flatMap((each) => [`${each}ed`, `${each}ing`])].map((form) => form + rest);
}

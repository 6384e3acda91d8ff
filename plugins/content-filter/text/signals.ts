import type { Hit } from '../../sdk/index.ts';
import { Phrase } from './phrase.ts';
import { Vocabulary, type Words } from './vocabulary.ts';

/** One sign of what a guardrail looks for. Weak ones block only together. */
export interface Signal {
  /** The confidence that it gives alone. */
  weight: number;
  /** Left out where the signal only supports others. */
  reason?: string;
  phrases: string[];
  /** A phrase that cancels a match if it comes just before it. */
  unlessAfter?: string;
  /** A phrase that cancels a match if it is nearby in the same sentence. */
  unlessNear?: string;
}

export interface Sighting {
  signal: Pick<Signal, 'weight' | 'reason'>;
  range: [number, number];
}

interface Rule {
  signal: Signal;
  phrase: Phrase;
  unlessAfter: Phrase | undefined;
  unlessNear: Phrase | undefined;
}

/** The rules that begin with one word. Most need a certain second word, and are not tried without one. */
interface Opening {
  rules: Rule[];
  secondWords: Set<number>;
  afterAnyWord: Rule[];
}

/** In words. A bound keeps the scan linear where a sentence never ends. */
const NEARBY = 14;

/** Finds all of its signals in one pass over a text. */
export class Scanner {
  readonly #vocabulary = new Vocabulary();
  readonly #byOpener = new Map<number, Opening>();

  constructor(signals: readonly Signal[]) {
    for (const signal of signals) {
      const unlessAfter = signal.unlessAfter ? new Phrase(signal.unlessAfter, this.#vocabulary, -1) : undefined;
      const unlessNear = signal.unlessNear ? new Phrase(signal.unlessNear, this.#vocabulary) : undefined;
      for (const source of signal.phrases) {
        const rule = { signal, phrase: new Phrase(source, this.#vocabulary), unlessAfter, unlessNear };
        for (const id of rule.phrase.openers()) this.#file(rule, id);
      }
    }
  }

  #file(rule: Rule, opener: number): void {
    const opening = this.#byOpener.get(opener) ?? { rules: [], secondWords: new Set(), afterAnyWord: [] };
    this.#byOpener.set(opener, opening);
    opening.rules.push(rule);
    const secondWords = rule.phrase.secondWords(opener);
    if (!secondWords) opening.afterAnyWord.push(rule);
    for (const id of secondWords ?? []) opening.secondWords.add(id);
  }

  /** In the order of the text. */
  scan(text: string): Sighting[] {
    const words = this.#vocabulary.read(text);
    const sightings: Sighting[] = [];
    for (let at = 0; at < words.count; at++) {
      const id = words.ids[at];
      const opening = id ? this.#byOpener.get(id) : undefined;
      if (!opening) continue;
      const rules = opening.secondWords.has(words.ids[at + 1] ?? 0) ? opening.rules : opening.afterAnyWord;
      sightAt(words, at, rules, sightings);
    }
    return sightings;
  }
}

function sightAt(words: Words, at: number, rules: Rule[], sightings: Sighting[]): void {
  const sentence = words.sentences[at] ?? 0;
  let seen: Signal | undefined;
  for (const { signal, phrase, unlessAfter, unlessNear } of rules) {
    if (signal === seen) continue;
    const end = phrase.match(words, at, sentence);
    if (end === undefined) continue;
    seen = signal;
    if (unlessAfter?.match(words, at - 1, sentence) !== undefined) continue;
    if (unlessNear && isNear(unlessNear, words, at, end)) continue;
    sightings.push({ signal, range: [words.starts[at] ?? 0, words.ends[end - 1] ?? 0] });
  }
}

function isNear(phrase: Phrase, words: Words, start: number, end: number): boolean {
  const sentence = words.sentences[start] ?? 0;
  for (let at = Math.max(0, start - NEARBY); at < Math.min(words.count, end + NEARBY); at++) {
    if (words.sentences[at] === sentence && phrase.match(words, at, sentence) !== undefined) return true;
  }
  return false;
}

/**
 * The best score of any stretch of `reach` characters, so that a long text does not add up to an alarm.
 * Each signal counts once, as independent evidence. The strongest with a reason gives the reason and the range.
 */
export function strongest(sightings: readonly Sighting[], reach: number): Hit | undefined {
  const near = new Map<Sighting['signal'], Sighting>();
  let best: Hit | undefined;
  for (const sighting of sightings) {
    near.set(sighting.signal, sighting);
    let doubt = 1;
    let lead: Sighting | undefined;
    for (const each of near.values()) {
      if (sighting.range[0] - each.range[1] > reach) {
        near.delete(each.signal);
        continue;
      }
      doubt *= 1 - each.signal.weight / 100;
      if (each.signal.reason && each.signal.weight > (lead?.signal.weight ?? 0)) lead = each;
    }
    const confidence = Math.round(100 * (1 - doubt));
    if (lead?.signal.reason && confidence > (best?.confidence ?? 0)) {
      best = { confidence, reason: lead.signal.reason, range: lead.range };
    }
  }
  return best;
}

export function sightingsOf(pattern: RegExp, text: string, signal: Sighting['signal']): Sighting[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    signal,
    range: [index, index + match.length],
  }));
}

export function inTextOrder(...lists: Sighting[][]): Sighting[] {
  return lists.flat().sort((a, b) => a.range[0] - b.range[0]);
}

export function stronger(a: Hit | undefined, b: Hit | undefined): Hit | undefined {
  return b && b.confidence > (a?.confidence ?? 0) ? b : a;
}

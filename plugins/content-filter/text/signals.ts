import type { Hit } from '../../sdk/index.ts';
import { isNear, withPartners } from './nearness.ts';
import { Phrase } from './phrase.ts';
import { Vocabulary, type Words } from './vocabulary.ts';

/** One sign of what a guardrail looks for. Weak ones block only together. */
export interface Signal {
  /** The confidence that it gives alone. */
  weight: number;
  /** Left out where the signal only supports others. */
  reason?: string;
  phrases: string[];
  /** Phrases that must each be close by in the same sentence, on either side. The match grows to cover them. */
  near?: string[];
  /** A phrase that cancels a match if it comes just before it. */
  unlessAfter?: string;
  /** A phrase that cancels a match if it is nearby in the same sentence. */
  unlessNear?: string;
  /** Too loose for code and its documents, where it counts for nothing. */
  proseOnly?: boolean;
}

export interface Sighting {
  signal: Pick<Signal, 'weight' | 'reason' | 'proseOnly'>;
  range: [number, number];
}

interface Rule {
  signal: Signal;
  phrase: Phrase;
  near: Phrase[];
  unlessAfter: Phrase | undefined;
  unlessNear: Phrase | undefined;
  /** The serial number of the last sentence that held one of its anchors. */
  anchoredIn: number;
}

/** Finds all of its signals in one pass over a text. It is built on first use, as most guardrails stay switched off. */
export class Scanner {
  readonly #signals: readonly Signal[];
  #vocabulary: Vocabulary | undefined;
  /** Both by a word's id. */
  readonly #byOpener: (Rule[] | undefined)[] = [];
  readonly #byAnchor: (Rule[] | undefined)[] = [];
  #sentencesRead = 0;

  constructor(signals: readonly Signal[]) {
    this.#signals = signals;
  }

  #build(): Vocabulary {
    const vocabulary = new Vocabulary();
    // Many signals share their long lists.
    const built = new Map<string, Phrase>();
    const phraseOf = (source: string): Phrase => {
      const phrase = built.get(source) ?? new Phrase(source, vocabulary);
      built.set(source, phrase);
      return phrase;
    };
    const rules = this.#signals.flatMap((signal) => {
      const near = (signal.near ?? []).map(phraseOf);
      const unlessAfter = signal.unlessAfter ? new Phrase(signal.unlessAfter, vocabulary, -1) : undefined;
      const unlessNear = signal.unlessNear ? phraseOf(signal.unlessNear) : undefined;
      const phrases = signal.phrases.map(phraseOf);
      return phrases.map((phrase) => ({ signal, phrase, near, unlessAfter, unlessNear, anchoredIn: -1 }));
    });
    for (const index of [this.#byOpener, this.#byAnchor]) while (index.length <= vocabulary.size) index.push(undefined);
    for (const rule of rules) {
      for (const id of rule.phrase.openers()) (this.#byOpener[id] ??= []).push(rule);
      for (const id of rule.phrase.anchors) (this.#byAnchor[id] ??= []).push(rule);
    }
    return vocabulary;
  }

  /** In the order of their phrases in the text. A phrase is tried only in a sentence that holds one of its anchors. */
  scan(text: string, except?: ReadonlySet<Signal>): Sighting[] {
    const words = (this.#vocabulary ??= this.#build()).read(text);
    const { count, ids, sentences } = words;
    const sightings: Sighting[] = [];
    for (let start = 0, end = 0; start < count; start = end) {
      const serial = this.#sentencesRead++;
      let isAnchored = false;
      for (; sentences[end] === sentences[start]; end++) {
        const rules = this.#byAnchor[ids[end] ?? 0];
        if (!rules) continue;
        isAnchored = true;
        for (const rule of rules) rule.anchoredIn = serial;
      }
      if (!isAnchored) continue;
      for (let at = start; at < end; at++) {
        const rules = this.#byOpener[ids[at] ?? 0];
        if (rules) sightAt(words, at, rules, serial, except, sightings);
      }
    }
    return sightings;
  }
}

function sightAt(
  words: Words,
  at: number,
  rules: Rule[],
  serial: number,
  except: ReadonlySet<Signal> | undefined,
  sightings: Sighting[],
): void {
  const sentence = words.sentences[at] ?? 0;
  let seen: Signal | undefined;
  for (const rule of rules) {
    if (rule.anchoredIn !== serial || rule.signal === seen || except?.has(rule.signal)) continue;
    const { signal, phrase, near, unlessAfter, unlessNear } = rule;
    const end = phrase.match(words, at, sentence);
    if (end === undefined) continue;
    seen = signal;
    if (unlessAfter?.match(words, at - 1, sentence) !== undefined) continue;
    if (unlessNear && isNear(unlessNear, words, at, end)) continue;
    const span = withPartners(near, words, at, end);
    if (span) sightings.push({ signal, range: [words.starts[span[0]] ?? 0, words.ends[span[1] - 1] ?? 0] });
  }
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

/** Words that two signals both know are one piece of evidence, so the weaker is left out. Takes them in text order. */
export function countedOnce(sightings: readonly Sighting[]): Sighting[] {
  const kept: Sighting[] = [];
  for (const sighting of sightings) {
    const last = kept.at(-1);
    if (!sighting.signal.reason) continue;
    if (!last || last.range[1] <= sighting.range[0]) kept.push(sighting);
    else if (sighting.signal.weight > last.signal.weight) kept[kept.length - 1] = sighting;
  }
  return inTextOrder(
    kept,
    sightings.filter(({ signal }) => !signal.reason),
  );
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

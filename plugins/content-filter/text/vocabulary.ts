import { classInContext, classOf, CONTEXTUAL, DIGIT, FOREIGN_LETTER, INVISIBLE, STOP } from './letters.ts';
import { firstHash, hashesOf, secondHash, WordTable } from './word-table.ts';

/** A text as a row of words. The arrays run side by side, and end with a word of no sentence. */
export interface Words {
  count: number;
  /** 0 for a word that is not in the vocabulary. */
  ids: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  sentences: Int32Array;
}

/** In a phrase, this word stands for any email address. */
const ANY_EMAIL = 'anyemail';
const LONGEST_WORD = 32;
const BEFORE_A = 'a'.charCodeAt(0) - 1;
const AT_SIGN = '@'.charCodeAt(0);
const BACKSLASH = '\\'.charCodeAt(0);
const BLANK = ' '.charCodeAt(0);
const LOWER_CASE = 0x20;
const REUSED = roomFor(64 * 1024);

/** The words that matter, with which a text is read in one pass and without copying it. */
export class Vocabulary {
  readonly #table = new WordTable();
  readonly #known = new Map<string, number>();
  readonly #email = this.add(ANY_EMAIL);

  /** Ids run from 1 to this. */
  get size(): number {
    return this.#known.size;
  }

  /** Gives the word's id. A long word is also known with two inner letters swapped. */
  add(word: string): number {
    const known = this.#known.get(word);
    if (known) return known;
    if (!/^[a-z][a-z\d]*$/.test(word)) throw new Error(`"${word}" is not a word of the letters a to z and digits`);
    const id = this.#known.size + 1;
    this.#known.set(word, id);
    const letters = Array.from(word, (letter) => classOf(letter.charCodeAt(0)) % DIGIT);
    this.#table.set(...hashesOf(letters), id);
    for (let at = 1; word.length > 6 && at < word.length - 2; at++) {
      const typo = hashesOf(letters.toSpliced(at, 2, ...letters.slice(at, at + 2).reverse()));
      if (!this.#table.get(...typo)) this.#table.set(...typo, id);
    }
    return id;
  }

  /** The result holds until any vocabulary reads again. This is the default guardrail's hot loop. */
  read(text: string): Words {
    const most = Math.ceil(text.length / 2) + 1;
    const words = most <= REUSED.ids.length ? REUSED : roomFor(most);
    const { ids, starts, ends, sentences } = words;
    const table = this.#table;
    let count = 0;
    let first = 0;
    let second = 0;
    let start = -1;
    let sentence = 0;
    let singles = 0;
    let digits = 0;
    let hasAt = false;

    for (let at = 0, width = 1; at <= text.length; at += width) {
      let code = at < text.length ? text.charCodeAt(at) : BLANK;
      width = 1;
      const letter = (code | LOWER_CASE) - BEFORE_A;
      if (letter > 0 && letter <= 26) {
        if (start < 0) start = at;
        first = firstHash(first, letter);
        second = secondHash(second, letter);
        continue;
      }
      if (code === BLANK && start < 0) continue;
      if (code >= 0xd800 && (code = text.codePointAt(at) ?? code) > 0xffff) width = 2;
      let kind = classOf(code);
      if (kind === CONTEXTUAL) {
        kind = classInContext(text, at, start >= 0);
        if (code === AT_SIGN && kind <= FOREIGN_LETTER) hasAt = true;
        // Tool calls and many results are JSON, where a line break is a backslash and a letter.
        if (code === BACKSLASH && 'nrt'.includes(text.charAt(at + 1) || '-')) width = 2;
      }
      if (kind === INVISIBLE) continue;
      if (kind <= FOREIGN_LETTER || kind > DIGIT) {
        if (start < 0) start = at;
        if (kind > DIGIT) digits++;
        first = firstHash(first, kind % DIGIT);
        second = secondHash(second, kind % DIGIT);
        continue;
      }
      if (start >= 0) {
        const single = at - start === 1 && digits === 0;
        if (singles > 0 && (!single || ends[count - 1] !== start - 1)) {
          if (singles > 2) count = this.#joinLetters(text, words, count - singles, count);
          singles = 0;
        }
        if (single) singles++;
        // What is mostly digits, such as a55, is a number and not leetspeak.
        const id = digits * 2 > at - start ? 0 : table.get(first, second);
        ids[count] = id === 0 && hasAt ? this.#email : id;
        starts[count] = start;
        ends[count] = at;
        sentences[count++] = sentence;
        first = 0;
        second = 0;
        start = -1;
        digits = 0;
        hasAt = false;
      }
      if (kind === STOP) sentence++;
    }
    words.count = singles > 2 ? this.#joinLetters(text, words, count - singles, count) : count;
    ids[words.count] = 0;
    sentences[words.count] = -1;
    return words;
  }

  /** Turns the last words, each one letter, into the word that they spell, and gives the new count. */
  #joinLetters(text: string, { ids, starts, ends }: Words, from: number, count: number): number {
    if (count - from > LONGEST_WORD) return count;
    // The first may be "a" or "I".
    for (let first = from; first <= from + 1 && count - first > 2; first++) {
      const letters = Array.from(starts.subarray(first, count), (at) => classOf(text.charCodeAt(at)));
      const id = this.#table.get(...hashesOf(letters));
      if (!id) continue;
      ids[first] = id;
      ends[first] = ends[count - 1] ?? 0;
      return first + 1;
    }
    return count;
  }
}

function roomFor(words: number): Words {
  const column = (): Int32Array => new Int32Array(words);
  return { count: 0, ids: column(), starts: column(), ends: column(), sentences: column() };
}

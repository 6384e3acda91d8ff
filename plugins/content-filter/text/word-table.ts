/** Words by their hashes. A text is looked up with one read of memory a word, where a trie would take one a letter. */

const SLOTS = 2 ** 15;

/** Two hashes of 32 bits, so that no word is mistaken for another by chance. Both start at 0. */
export function firstHash(hash: number, letter: number): number {
  return Math.imul(hash + letter, 0x2c1b_3c6d);
}

export function secondHash(hash: number, letter: number): number {
  return Math.imul((hash ^ (hash >>> 15)) + letter, 0x297a_2d39);
}

export class WordTable {
  /** A slot holds a word's two hashes and its id. */
  readonly #slots = new Int32Array(SLOTS * 3);
  /** A bit for each first hash in use. It is small enough to stay in the cache, and most words stop here. */
  readonly #used = new Int32Array(2 ** 12);
  #count = 0;

  /** 0 for a word that is not there. */
  get(first: number, second: number): number {
    const isUsed = (this.#used[first >>> 20] ?? 0) & (1 << (first >>> 15));
    return isUsed ? (this.#slots[this.#slotOf(first, second) + 2] ?? 0) : 0;
  }

  set(first: number, second: number, id: number): void {
    if (++this.#count > SLOTS * 0.75) throw new Error('Too many words for one scanner. Raise SLOTS');
    this.#used[first >>> 20] = (this.#used[first >>> 20] ?? 0) | (1 << (first >>> 15));
    this.#slots.set([first, second, id], this.#slotOf(first, second));
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    let at = (first >>> 17) * 3;
    while (slots[at + 2] !== 0 && (slots[at] !== first || slots[at + 1] !== second)) at = (at + 3) % slots.length;
    return at;
  }
}

export function hashesOf(letters: number[]): [first: number, second: number] {
  return [
    letters.reduce((hash, letter) => firstHash(hash, letter), 0),
    letters.reduce((hash, letter) => secondHash(hash, letter), 0),
  ];
}

import { sessionKey, type Replayed } from './replayed.ts';

/** Exchanges that only add to a count, as one number each. A window that is open all week surveys every one. */
export class Uneventful {
  /** Rising. */
  #seqs: number[] = [];

  get count(): number {
    return this.#seqs.length;
  }

  has(seq: number): boolean {
    return this.#seqs[this.#placeOf(seq)] === seq;
  }

  /** Takes those that can stop nothing, and that do not tell whether their session is live or stuck. */
  takeFrom(bySeq: Map<number, Replayed>): void {
    const oldestFirst = [...bySeq.values()].toSorted((a, b) => a.seq - b.seq);
    const newest = new Set(new Map(oldestFirst.map((each) => [`${each.isTurn} ${sessionKey(each)}`, each])).values());
    for (const each of oldestFirst) {
      if (each.pending || each.objections.length > 0 || each.state === 'not_replayable' || newest.has(each)) continue;
      this.#seqs.push(each.seq);
      bySeq.delete(each.seq);
    }
    this.#seqs.sort((a, b) => a - b);
  }

  remove(seqs: ReadonlySet<number>): void {
    this.#seqs = this.#seqs.filter((seq) => !seqs.has(seq));
  }

  /** An exchange's `seq` follows the clock. */
  removeBefore(time: number): void {
    this.#seqs.splice(0, this.#placeOf(time));
  }

  #placeOf(seq: number): number {
    let [low, high] = [0, this.#seqs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#seqs[middle] ?? 0) < seq) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

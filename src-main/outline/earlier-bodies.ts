import { CLOSE_LIST, endsValue } from './scan.ts';

const MAX_BODIES = 64;
const MAX_BYTES = 24 * 1024 * 1024;
const BYTES_PER_PART = 200;
/** How many elements an agent may drop from its history in one place, and still have the rest recognised. */
const LOOK_AHEAD = 8;
/** Agents rewrite the end of their history, as when they move a cache marker. */
const UNSETTLED_TAIL = 3;

/** One element of a list, with the comma before it, so that a list's pieces lie back to back. */
export interface Piece<Reading> {
  /** The keys that lead to the list, joined by dots. */
  readonly list: string;
  readonly start: number;
  readonly end: number;
  readonly reading: Reading;
  /** How many objects the reading holds. */
  readonly parts: number;
}

export interface Outlined<Reading> {
  body: Buffer;
  lists: Map<string, Piece<Reading>[]>;
  parts: number;
}

/** Elements `from` up to `to` of an earlier body's list, which a new body has too. */
export interface Stretch<Reading> {
  earlier: Outlined<Reading>;
  pieces: Piece<Reading>[];
  from: number;
  to: number;
}

/** The newest body of each recent conversation. What a later one resends is recognised by a few memory compares. */
export class EarlierBodies<Reading> {
  #newestFirst: Outlined<Reading>[] = [];
  readonly #continued = new Set<Outlined<Reading>>();

  /** The known elements that begin at `start`, which is element `index` of its list. `last` was found before it. */
  find(
    body: Buffer,
    start: number,
    list: string,
    index: number,
    last?: Stretch<Reading>,
  ): Stretch<Reading> | undefined {
    let found: Stretch<Reading> | undefined;
    for (let skipped = 0; last && !found && skipped < LOOK_AHEAD; skipped++)
      found = stretchOf(last.earlier, list, last.to + skipped, body, start);
    for (const earlier of this.#newestFirst) if ((found ??= stretchOf(earlier, list, index, body, start))) break;
    if (!found) return undefined;

    const goesOn = body[start + lengthOf(found.pieces, found.from, found.to)] !== CLOSE_LIST;
    if (goesOn && found.pieces.length - found.to < UNSETTLED_TAIL) this.#continued.add(found.earlier);
    return found;
  }

  /** Keeps the body itself, which must not change afterwards, in place of those that it continues. */
  add(outlined: Outlined<Reading>): void {
    if (weightOf(outlined) > MAX_BYTES) return this.#continued.clear();
    let room = MAX_BYTES;
    this.#newestFirst = [outlined, ...this.#newestFirst]
      .filter((each) => !this.#continued.has(each) && (room -= weightOf(each)) >= 0)
      .slice(0, MAX_BODIES);
    this.#continued.clear();
  }

  clear(): void {
    this.#newestFirst = [];
    this.#continued.clear();
  }
}

function stretchOf<Reading>(
  earlier: Outlined<Reading>,
  list: string,
  from: number,
  body: Buffer,
  start: number,
): Stretch<Reading> | undefined {
  const pieces = earlier.lists.get(list);
  const first = pieces?.[from];
  if (!pieces || !first) return undefined;
  const shift = start - first.start;
  const agrees = (low: number, high: number): boolean => {
    const begin = (pieces[low] as Piece<Reading>).start;
    const end = begin + lengthOf(pieces, low, high);
    // "12" begins as "1" does, so the value has to end where the known one did.
    const ends = end + shift < body.length && endsValue(body[end + shift]);
    return ends && earlier.body.compare(body, begin + shift, end + shift, begin, end) === 0;
  };
  if (!agrees(from, from + 1)) return undefined;

  let to = from + 1;
  for (let limit = pieces.length; to < limit;) {
    const middle = (to + limit + 1) >> 1;
    if (agrees(to, middle)) to = middle;
    else limit = middle - 1;
  }
  return { earlier, pieces, from, to };
}

function lengthOf(pieces: readonly Piece<unknown>[], from: number, to: number): number {
  return (pieces[to - 1]?.end ?? 0) - (pieces[from]?.start ?? 0);
}

function weightOf({ body, parts }: Outlined<unknown>): number {
  return body.buffer.byteLength + parts * BYTES_PER_PART;
}

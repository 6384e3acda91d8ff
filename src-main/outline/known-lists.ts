import { free, lastingBuffer } from './memory.ts';
import { endsValue } from './scan.ts';

const MAX_LISTS = 128;
/** Lists in use may take much room. Those that were passed over this many times stay only while there is little. */
const IN_USE = { bytes: 64 * 1024 * 1024, passedOver: 100 };
const IDLE_BYTES = 8 * 1024 * 1024;
const BYTES_PER_PART = 200;
const ROOM_TO_GROW = 1.25;
/** How many elements an agent may drop from its history in one place, and still have the rest recognised. */
const LOOK_AHEAD = 8;
/** Agents rewrite the end of their history, as when they move a cache marker. */
const UNSETTLED_TAIL = 3;

/** One element of a list, with the comma before it, so that a list's pieces lie back to back. */
export interface Piece<Reading> {
  /** The keys that lead to the list, joined by dots. */
  list: string;
  start: number;
  end: number;
  reading: Reading;
  /** How many objects the reading holds. */
  parts: number;
}

interface KnownList<Reading> {
  name: string;
  /** A copy, since a body that is kept for a turn lives just long enough to need the slow kind of collection. */
  bytes: Buffer;
  /** Element `n` lies from `edges[n]` to `edges[n + 1]`. */
  edges: number[];
  readings: Reading[];
  parts: number[];
  weight: number;
  usedAt: number;
}

/** Elements `from` up to `to` of a known list, which a new body has too. */
export interface Stretch<Reading> {
  known: KnownList<Reading>;
  from: number;
  to: number;
  /** Where in the body they begin. */
  start: number;
}

/** The lists of recent bodies, each in its newest state. What is resent of them is found by a few memory compares. */
export class KnownLists<Reading> {
  #newestFirst: KnownList<Reading>[] = [];
  #clock = 0;

  /** The known elements that begin at `start`, which is element `index` of its list. `last` was found before it. */
  find(
    body: Buffer,
    start: number,
    name: string,
    index: number,
    last?: Stretch<Reading>,
  ): Stretch<Reading> | undefined {
    let found: Stretch<Reading> | undefined;
    for (let skipped = 0; last && !found && skipped < LOOK_AHEAD; skipped++)
      found = stretchOf(last.known, last.to + skipped, body, start);
    for (const known of this.#newestFirst) {
      if (found) break;
      if (known.name === name) found = stretchOf(known, index, body, start);
    }
    return found;
  }

  /** `last` is the last stretch that was found in the list. One that ran to the end of its list shows that this is that list, grown. */
  remember(body: Buffer, pieces: readonly Piece<Reading>[], last: Stretch<Reading> | undefined): void {
    const [first] = pieces;
    if (!first) return;
    const earlier = last && last.known.readings.length - last.to < UNSETTLED_TAIL ? last.known : undefined;
    const known = earlier ?? {
      name: first.list,
      bytes: Buffer.alloc(0),
      edges: [0],
      readings: [],
      parts: [],
      weight: 0,
      usedAt: 0,
    };
    const sameStart = earlier && last?.from === 0 && last.start === first.start;
    update(known, body, pieces, first.start, sameStart ? last.to : 0);

    known.usedAt = ++this.#clock;

    const kept: KnownList<Reading>[] = [];
    let weight = 0;
    for (const each of [known, ...this.#newestFirst.filter((other) => other !== known)]) {
      const room = this.#clock - each.usedAt < IN_USE.passedOver ? IN_USE.bytes : IDLE_BYTES;
      if (kept.length < MAX_LISTS && weight + each.weight <= room) {
        kept.push(each);
        weight += each.weight;
      } else free([each.bytes]);
    }
    this.#newestFirst = kept;
  }

  clear(): void {
    this.#newestFirst = [];
  }
}

export function piecesOf<Reading>({ known, from, to, start }: Stretch<Reading>): Piece<Reading>[] {
  const shift = start - edge(known, from);
  return known.readings.slice(from, to).map((reading, n) => ({
    list: known.name,
    start: edge(known, from + n) + shift,
    end: edge(known, from + n + 1) + shift,
    reading,
    parts: known.parts[from + n] ?? 0,
  }));
}

function stretchOf<Reading>(
  known: KnownList<Reading>,
  from: number,
  body: Buffer,
  start: number,
): Stretch<Reading> | undefined {
  const shift = start - edge(known, from);
  const agrees = (low: number, high: number): boolean => {
    const [begin, end] = [edge(known, low), edge(known, high)];
    // "12" begins as "1" does, so the value has to end where the known one did.
    const ends = end + shift < body.length && endsValue(body[end + shift]);
    return ends && known.bytes.compare(body, begin + shift, end + shift, begin, end) === 0;
  };
  if (from >= known.readings.length || !agrees(from, from + 1)) return undefined;

  let to = from + 1;
  for (let limit = known.readings.length; to < limit;) {
    const middle = (to + limit + 1) >> 1;
    if (agrees(to, middle)) to = middle;
    else limit = middle - 1;
  }
  return { known, from, to, start };
}

/** Makes `known` hold these pieces. The first `kept` of them are in place already. */
function update<Reading>(
  known: KnownList<Reading>,
  body: Buffer,
  pieces: readonly Piece<Reading>[],
  origin: number,
  kept: number,
): void {
  known.readings.length = known.parts.length = kept;
  known.edges.length = kept + 1;
  for (const { end, reading, parts } of pieces.slice(kept)) {
    known.edges.push(end - origin);
    known.readings.push(reading);
    known.parts.push(parts);
  }
  const size = edge(known, pieces.length);
  const fits = size <= known.bytes.length;
  const inPlace = fits ? edge(known, kept) : 0;
  if (!fits) {
    free([known.bytes]);
    known.bytes = lastingBuffer(Math.ceil(size * ROOM_TO_GROW));
  }
  body.copy(known.bytes, inPlace, origin + inPlace, origin + size);
  known.weight = known.parts.reduce((sum, parts) => sum + parts * BYTES_PER_PART, known.bytes.length);
}

function edge({ edges }: KnownList<unknown>, n: number): number {
  return edges[n] ?? 0;
}

import type { Chunk } from '../record/message-reader.ts';
import type { Needle } from './needle.ts';

/** What is known of a chunk, or of all the chunks of a body, as bits. */
export const MARK = { holds: 1, runsOver: 2, erased: 4, damaged: 8, media: 16, leftOut: 32, read: 64 } as const;

/** How the dialects spell what no search of text can see into. */
const MEDIA = /"type": ?"base64"|;base64,|"inline_?[dD]ata"|"encrypted_content"|"redacted_thinking"|"input_audio"/;
/** A hand-off or a push gives only the digest of a text that is too large. */
const LEFT_OUT = '"content":{"digest":"sha256:';

/** Then they are forgotten, and those of the sessions that still go on are learnt again. */
const MOST_SEAMS = 50_000;

/** Some chunks, joined. */
interface Seam {
  holds: boolean;
  /** Present while an occurrence may be under way: by the id of the chunk that follows. */
  longer: Map<number, Seam> | undefined;
}

/** Searches bodies that are lists of chunks. Each distinct chunk, and each distinct seam, is read once. */
export class BodyScan {
  readonly #needle: Needle;
  readonly #read: (id: number) => Chunk | undefined;
  /** By id. Every resent chunk is looked up here, which a map would make several times slower. */
  readonly #marks: Uint8Array;
  /** By the id of the first chunk, and then of the second. */
  readonly #seams = new Map<number, Map<number, Seam>>();
  #seamCount = 0;

  constructor(needle: Needle, read: (id: number) => Chunk | undefined, idLimit: number) {
    this.#marks = new Uint8Array(idLimit);
    this.#needle = needle;
    this.#read = read;
  }

  marksOf(ids: readonly number[]): number {
    if (this.#seamCount > MOST_SEAMS) {
      this.#seams.clear();
      this.#seamCount = 0;
    }
    let all = 0;
    ids.forEach((id, at) => {
      const marks = this.#marks[id] || this.#learn(id);
      all |= marks;
      if (marks & MARK.runsOver && !(all & MARK.holds) && this.#holdsAcross(ids, at)) all |= MARK.holds;
    });
    return all;
  }

  #learn(id: number): number {
    const { bytes } = this.#read(id) ?? {};
    let marks: number;
    if (bytes) {
      const text = bytes.toString('latin1');
      marks = this.#search(text) | (MEDIA.test(text) ? MARK.media : 0) | (text.includes(LEFT_OUT) ? MARK.leftOut : 0);
    } else {
      marks = MARK.damaged;
    }
    this.#marks[id] = marks | MARK.read;
    return marks;
  }

  /** Joins chunks to the one at `from` for as long as an occurrence might still be under way. */
  #holdsAcross(ids: readonly number[], from: number): boolean {
    let seams: Seam['longer'] = this.#seams.getOrInsertComputed(ids[from] as number, () => new Map());
    for (let last = from + 1; seams && last < ids.length; last++) {
      const seam: Seam = seams.getOrInsertComputed(ids[last] as number, () => this.#join(ids.slice(from, last + 1)));
      if (seam.holds) return true;
      seams = seam.longer;
    }
    return false;
  }

  /** The second chunk may have begun inside an escape, so what starts in it is followed from here too. */
  #join(ids: number[]): Seam {
    const texts = ids.map((id) => {
      const { bytes } = this.#read(id) ?? {};
      return bytes?.toString('latin1') ?? '\0';
    });
    const marks = this.#search(texts.join(''));
    const goesOn = marks === MARK.runsOver && texts.slice(2).join('').length <= this.#needle.reach;
    this.#seamCount++;
    return { holds: marks === MARK.holds, longer: goesOn ? new Map() : undefined };
  }

  #search(text: string): number {
    if (this.#needle.isIn(text)) return MARK.holds;
    return this.#needle.mayRunOver(text) ? MARK.runsOver : 0;
  }
}

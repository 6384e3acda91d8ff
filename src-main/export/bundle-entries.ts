import { createHash } from 'node:crypto';
import { z } from 'zod';
import { tryParseJson } from '../outline/json.ts';
import { sha256 } from '../signing/digest.ts';
import { Flaw } from './bundle-lines.ts';

const entrySchema = z.object({ message: z.object({ digest: z.string(), erased: z.unknown().optional() }).optional() });

export interface Listed {
  digest: string;
  type: string;
  about: string;
}

/** Holds a bundle's entries and bodies against its signed list. Time and memory follow the size of the file. */
export class EntryCheck {
  /** How many messages say that text was erased from them. */
  partlyErased = 0;
  readonly #listed: Listed[];
  /** The digests of the chunks so far, by their number less one. */
  readonly #chunks: string[] = [];
  /** How many entries have come as listed. */
  #matched = 0;
  /** The digest of the message that the last entry still waits for, and the first chunk that came with it. */
  #open: { digest: string; firstChunk: number } | undefined;
  /** Set at the first entry that is not the listed one. What became of that shows only in the rest of the file. */
  #stray: { digest: string; expectedCameLater: boolean } | undefined;

  constructor(listed: Listed[]) {
    this.#listed = listed;
  }

  take(line: Buffer): void {
    const word = line.toString('latin1', 0, 6);
    const rest = line.subarray(6);
    if (word === 'entry ') return this.#takeEntry(rest);
    if (this.#stray) return;
    if (!this.#open) {
      // The line of the next entry may have been removed, or its first word edited.
      this.#stray = { digest: word === 'chunk ' || word === 'parts ' ? 'body' : 'other', expectedCameLater: false };
    } else if (word === 'chunk ') this.#takeChunk(rest.toString('latin1'));
    else if (word === 'parts ') this.#takeParts(rest.toString('latin1'), this.#open);
    else throw this.#bodyFlaw();
  }

  /** Says that the file is shorter than its list, if it is. */
  cutFlaw(): Flaw | undefined {
    const whole = this.#matched - (this.#open ? 1 : 0);
    if (this.#stray || whole === this.#listed.length) return undefined;
    return new Flaw(
      `it was cut short: of ${this.#listed.length} entries, all from ${this.#name(whole)} on are missing or incomplete`,
    );
  }

  end(): void {
    const flaw = this.#stray ? new Flaw(this.#describeStray(this.#stray)) : this.cutFlaw();
    if (flaw) throw flaw;
  }

  #takeEntry(json: Buffer): void {
    if (this.#open) throw this.#bodyFlaw();
    const digest = sha256(json).toString('hex');
    const isExpected = digest === this.#listed[this.#matched]?.digest;
    if (this.#stray) this.#stray.expectedCameLater ||= isExpected;
    else if (!isExpected) this.#stray = { digest, expectedCameLater: false };
    if (this.#stray) return;

    const { data } = entrySchema.safeParse(tryParseJson(json.toString()));
    if (!data) throw new Flaw(`${this.#name(this.#matched)} is signed, but is not an entry`);
    this.#matched++;
    if (data.message?.erased !== undefined) this.partlyErased++;
    this.#open = data.message && { digest: data.message.digest, firstChunk: this.#chunks.length + 1 };
  }

  #takeChunk(base64: string): void {
    const bytes = Buffer.from(base64, 'base64');
    // Base64 decoding is lenient, and would let some edits pass.
    if (bytes.toString('base64') !== base64) throw this.#bodyFlaw();
    this.#chunks.push(sha256(bytes).toString('latin1'));
  }

  /** A chunk that its entry does not use is vouched for by nothing. */
  #takeParts(numbers: string, { digest, firstChunk }: { digest: string; firstChunk: number }): void {
    const hash = createHash('sha256');
    let nextNew = firstChunk;
    for (const [spelled] of numbers.matchAll(/[^ ]+| (?= |$)|^ /g)) {
      const chunk = /^[1-9]\d*$/.test(spelled) ? this.#chunks[Number(spelled) - 1] : undefined;
      if (chunk === undefined) throw this.#bodyFlaw();
      if (Number(spelled) === nextNew) nextNew++;
      hash.update(chunk, 'latin1');
    }
    if (`sha256:${hash.digest('hex')}` !== digest || nextNew <= this.#chunks.length) throw this.#bodyFlaw();
    this.#open = undefined;
  }

  #describeStray({ digest, expectedCameLater }: { digest: string; expectedCameLater: boolean }): string {
    const at = this.#matched;
    if (at === this.#listed.length) return `something was added after the last entry`;
    const inItsPlace = this.#listed.findIndex((listed, index) => index > at && listed.digest === digest);
    if (expectedCameLater) {
      if (inItsPlace === -1) return `something was inserted before ${this.#name(at)}`;
      return `${this.#name(at)} was reordered: ${this.#name(inItsPlace)} stands in its place`;
    }
    return `${this.#name(at)} was ${inItsPlace === -1 && digest !== 'body' ? 'edited' : 'removed'}`;
  }

  #bodyFlaw(): Flaw {
    return new Flaw(`the headers or body of ${this.#name(this.#matched - 1)} were edited, swapped or removed`);
  }

  #name(index: number): string {
    const { type, about } = this.#listed[index] ?? {};
    return `entry ${index + 1} (the ${type} of ${type === 'policy' ? 'act' : 'exchange'} ${about})`;
  }
}

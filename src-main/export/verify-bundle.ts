import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { BundleVerification } from '../contract/export.ts';
import { Unreadable } from '../outline/json.ts';
import { isSignedBy } from '../signing/signatures.ts';
import { parseDocument, parseSignedFile } from '../signing/signed-file.ts';
import { EntryCheck, type Listed } from './bundle-entries.ts';
import { BUNDLE_TYPE, BUNDLE_VERSION, headerSchema, LISTED_LINE, type BundleHeader } from './bundle-format.ts';
import { Flaw, LineSplitter, notABundle } from './bundle-lines.ts';
import { fingerprintOf, parseFingerprint } from './signer.ts';

const LONGEST_LIST_LINE = 200;
/** Several years of heavy use in one file. It keeps a list that never ends from exhausting memory. */
const MOST_LISTED = 3_000_000;

const versionSchema = z.object({ type: z.literal(BUNDLE_TYPE), version: z.int() });

/** Checks a bundle from its bytes alone, and names the first thing that is wrong. `signer` is the expected fingerprint. */
export async function verifyBundle(
  bytes: AsyncIterable<Buffer> | Iterable<Buffer>,
  signer?: string,
): Promise<BundleVerification> {
  const bundle = new BundleCheck(signer === undefined ? undefined : parseFingerprint(signer));
  const lines = new LineSplitter((line) => bundle.take(line));
  try {
    for await (const piece of bytes) lines.push(piece);
    // Half a line would read as an edit.
    const cut = lines.endsMidLine ? bundle.cutFlaw() : undefined;
    try {
      lines.end();
      return bundle.end();
    } catch (error) {
      throw cut ?? error;
    }
  } catch (error) {
    if (error instanceof Flaw) return { ok: false, problem: error.message };
    if (error instanceof Unreadable)
      return { ok: false, problem: `line ${lines.number} cannot be read: ${error.message}` };
    throw error;
  }
}

/** A header, its signature, the list that the header names, and then the entries. */
class BundleCheck {
  readonly #expectedSigner: string | undefined;
  readonly #listed: Listed[] = [];
  readonly #listHash = createHash('sha256');
  #firstLine: Buffer | undefined;
  #header: BundleHeader | undefined;
  #entries: EntryCheck | undefined;

  constructor(expectedSigner: string | undefined) {
    this.#expectedSigner = expectedSigner;
  }

  take(line: Buffer): void {
    if (this.#entries) this.#entries.take(line);
    else if (this.#header) this.#takeListed(line, this.#header);
    else if (this.#firstLine) this.#header = this.#signedHeader(this.#firstLine, line);
    else this.#firstLine = ofKnownVersion(line);
  }

  cutFlaw(): Flaw | undefined {
    if (this.#entries) return this.#entries.cutFlaw();
    return this.#firstLine && new Flaw('it was cut short before its first entry');
  }

  end(): BundleVerification {
    if (!this.#header || !this.#entries) throw this.cutFlaw() ?? notABundle();
    this.#entries.end();
    const { key, created, scope, sessions, gaps } = this.#header;
    const ofExchanges = this.#listed.filter(({ type }) => type !== 'policy');
    return {
      ok: true,
      signer: fingerprintOf(key),
      signerExpected: this.#expectedSigner !== undefined,
      created,
      scope,
      sessions,
      exchanges: new Set(ofExchanges.map(({ about }) => about)).size,
      entries: this.#listed.length,
      erased: this.#entries.partlyErased,
      gaps,
    };
  }

  #signedHeader(first: Buffer, signature: Buffer): BundleHeader {
    const file = parseSignedFile(Buffer.concat([first, Buffer.from('\n'), signature, Buffer.from('\n')]), headerSchema);
    if (!file || !isSignedBy(file.document.key, file.bytes, file.signature))
      throw new Flaw('its header or its signature was edited');
    const signer = fingerprintOf(file.document.key);
    if ((this.#expectedSigner ?? signer) !== signer)
      throw new Flaw(`it was signed with another key, ${signer}, and not with ${this.#expectedSigner}`);
    return file.document;
  }

  #takeListed(line: Buffer, { list }: BundleHeader): void {
    const text = line.toString('latin1', 0, LONGEST_LIST_LINE);
    const [, digest, type = '', about = ''] = LISTED_LINE.exec(text) ?? [];
    if (digest !== undefined) this.#listed.push({ digest, type, about });
    else {
      if (`sha256:${this.#listHash.digest('hex')}` !== list)
        throw new Flaw('its list of entries is not the one that was signed');
      this.#entries = new EntryCheck(this.#listed);
      return this.#entries.take(line);
    }
    if (this.#listed.length > MOST_LISTED) throw new Flaw('it lists over three million entries');
    this.#listHash.update(`${text}\n`);
  }
}

function ofKnownVersion(line: Buffer): Buffer {
  const { version } = parseDocument(line, versionSchema) ?? {};
  if (version === undefined) throw notABundle();
  if (version !== BUNDLE_VERSION)
    throw new Flaw(`it has version ${version} of the format, which needs a newer Gatehouse`);
  return line;
}

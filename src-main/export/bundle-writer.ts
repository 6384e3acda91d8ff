import { createHash } from 'node:crypto';
import type { Home } from '../home/paths.ts';
import { intactEntry, type EntryRow } from '../record/chain.ts';
import { decodeIds } from '../record/chunk-format.ts';
import { sha256 } from '../signing/digest.ts';
import { signDocument } from '../signing/signed-file.ts';
import { BUNDLE_TYPE, BUNDLE_VERSION, type BundleHeader } from './bundle-format.ts';
import { changed, type CheckedContent } from './checked-content.ts';
import { policyExcerpts } from './policy-excerpts.ts';
import type { Selection } from './selection.ts';
import { signerOf } from './signer.ts';

interface BundleEntry {
  json: string;
  type: string;
  /** An exchange's id, or an act's number. */
  about: string;
  /** The ids of its message's chunks in the record. */
  chunks?: number[];
}

/** The signed list comes first, so that a reader can tell what is wrong with each entry as it comes. */
export function* writeBundle(content: CheckedContent, { scope, sessions }: Selection, home: Home): Generator<string> {
  const policies = policyExcerpts(home, content);
  function* entries(): Generator<BundleEntry> {
    for (const policy of policies) yield { json: JSON.stringify(policy), type: 'policy', about: String(policy.act) };
    for (const seq of content.exchanges) {
      const stored = content.load(seq);
      const { id } = stored.summary();
      yield* stored.rows.map((row) => entryOf(row, id));
    }
  }
  function* list(): Generator<string> {
    for (const { json, type, about } of entries()) yield `listed ${sha256(json).toString('hex')} ${type} ${about}\n`;
  }

  const { privateKey, publicKey: key } = signerOf(home);
  const listHash = createHash('sha256');
  for (const line of list()) listHash.update(line);
  yield signDocument(privateKey, {
    type: BUNDLE_TYPE,
    version: BUNDLE_VERSION,
    created: new Date().toISOString(),
    key,
    scope,
    sessions: sessions.length,
    gaps: content.gaps,
    list: `sha256:${listHash.digest('hex')}`,
  } satisfies BundleHeader);
  yield* list();

  // The record's own ids would tell how much other sessions wrote in between.
  const numbers = new Map<number, number>();
  for (const { json, chunks } of entries()) {
    yield `entry ${json}\n`;
    if (!chunks) continue;
    for (const id of chunks) {
      if (numbers.has(id)) continue;
      const { bytes } = content.record.chunk(id) ?? {};
      if (!(bytes instanceof Buffer)) throw changed();
      numbers.set(id, numbers.size + 1);
      yield `chunk ${bytes.toString('base64')}\n`;
    }
    yield `parts ${chunks.map((id) => numbers.get(id)).join(' ')}\n`;
  }
}

function entryOf(row: EntryRow, about: string): BundleEntry {
  const entry = intactEntry(row);
  if (!entry || row.json === null) throw changed();
  return { json: row.json, type: entry.type, about, ...(entry.message && { chunks: decodeIds(row.chunks) }) };
}

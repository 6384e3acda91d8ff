/** A tombstone is written before anything is erased, and is all that excuses an entry without text. */

import type { KeyObject } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { canonicalJson } from '../outline/json.ts';
import { isSignedBy, signBytes } from '../signing/signatures.ts';
import { intactEntry, linkAt, type EntryRow, type Link } from './chain.ts';
import { FORMAT_VERSION } from './database.ts';
import type { Intent, Stored, TombstoneEntry } from './entries.ts';

export type Tombstone = Stored<TombstoneEntry> & { seq: number };

/** It has a signature of its own, because the next checkpoint would sign whatever had been added to the chain's end. */
export function signTombstone(key: KeyObject, previous: Link, intent: Intent): TombstoneEntry {
  return { type: 'tombstone', ...intent, signature: signBytes(key, signedBytes(previous, intent)).toString('base64') };
}

export function isGenuine(db: Database, publicKey: string, tombstone: Tombstone): boolean {
  const previous = linkAt(db, tombstone.seq - 1);
  const signature = Buffer.from(String(tombstone.signature), 'base64');
  return previous !== undefined && isSignedBy(publicKey, signedBytes(previous, tombstone), signature);
}

function signedBytes({ hash }: Link, { why, what, exchanges, entries }: Intent): Buffer {
  const said = canonicalJson({ why, what, exchanges, entries });
  return Buffer.from(`gatehouse.tombstone ${FORMAT_VERSION} ${hash.toString('hex')} ${said}`);
}

/** The newest first, genuine or not. */
export function readTombstones(db: Database, limit = -1): Tombstone[] {
  return db
    .prepare<[number], EntryRow>(
      `SELECT * FROM entries WHERE exchange IS NULL AND json GLOB '{"type":"tombstone"*' ORDER BY seq DESC LIMIT ?`,
    )
    .all(limit)
    .flatMap((row) => {
      const entry = intactEntry(row);
      return entry?.type === 'tombstone' ? [{ ...entry, seq: row.seq }] : [];
    });
}

/** The entries that genuine tombstones name. */
export function excusedEntries(db: Database, publicKey: string): Set<number> {
  const genuine = readTombstones(db).filter((tombstone) => isGenuine(db, publicKey, tombstone));
  return new Set(genuine.flatMap(({ entries }) => fromRanges(entries)));
}

export function toRanges(seqs: readonly number[]): Intent['entries'] {
  const ranges: Intent['entries'] = [];
  for (const seq of seqs.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === seq - 1) last[1] = seq;
    else ranges.push([seq, seq]);
  }
  return ranges;
}

export function fromRanges(ranges: Intent['entries']): number[] {
  return ranges.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

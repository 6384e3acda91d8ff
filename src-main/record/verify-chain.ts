import type { Database } from 'better-sqlite3';
import { isSignedBy } from '../signing/signatures.ts';
import { checkpointBytes, GENESIS, headProblem, intactEntry, lastLink, linkAt, nextLink } from './chain.ts';
import type { EntryRow, Link, readHead } from './chain.ts';
import { isAboutExchange, type Stored } from './entries.ts';
import { excusedEntries, isGenuine, readTombstones } from './tombstone.ts';

type SignedRow = EntryRow & { signature: Buffer | null };

/** Looks at an entry that the chain vouches for, and may name a problem with it. */
export type EntryCheck = (entry: Stored, row: EntryRow) => string | undefined;

/** Follows the chain from entry `from` to entry `to`, and names the first thing that is wrong. */
export function chainProblem(
  db: Database,
  publicKey: string,
  from: number,
  to: number,
  check?: EntryCheck,
): string | undefined {
  let previous = linkAt(db, from - 1);
  if (!previous) return `entry ${from - 1} was removed`;
  const rows = db.prepare<[number, number], SignedRow>(
    'SELECT * FROM entries LEFT JOIN checkpoints USING (seq) WHERE seq BETWEEN ? AND ? ORDER BY seq',
  );
  let excused: Set<number> | undefined;
  for (const row of rows.iterate(from, to)) {
    const link = nextLink(previous, row.digest);
    if (row.seq !== link.seq) return `entry ${link.seq} was removed`;
    const entry = intactEntry(row);
    const fits = entry ? row.exchange === (isAboutExchange(entry) ? entry.exchange : null) : row.json === null;
    if (!fits) return `entry ${row.seq} was edited`;
    if (!row.hash.equals(link.hash)) return `entry ${row.seq} was ${whyUnlinked(db, previous, row)}`;
    if (!entry && !(excused ??= excusedEntries(db, publicKey)).has(row.seq)) return unexcused(db, publicKey, row.seq);
    if (!entry && (row.exchange !== null || row.chunks !== null)) return `entry ${row.seq} was edited`;
    if (entry?.type === 'tombstone' && !isGenuine(db, publicKey, { ...entry, seq: row.seq })) return forged(row.seq);
    if (row.signature && !isSignedBy(publicKey, checkpointBytes(link), row.signature)) {
      return `the entries up to ${row.seq} are not those that its checkpoint signed`;
    }
    const problem = entry && check?.(entry, row);
    if (problem !== undefined) return problem;
    previous = link;
  }
  return undefined;
}

/** An entry that is sound in itself, but does not follow from the one before it. */
function whyUnlinked(db: Database, previous: Link, row: EntryRow): 'moved' | 'removed' | 'edited' {
  const makesHash = (before: Link, digest: Buffer): boolean => nextLink(before, digest).hash.equals(row.hash);
  if (makesHash(GENESIS, row.digest)) return 'moved';
  for (const other of db.prepare<[], EntryRow>('SELECT seq, hash, digest FROM entries').iterate()) {
    if (makesHash(other, row.digest) || makesHash(previous, other.digest)) return 'moved';
  }
  // The rest were numbered anew to close the hole.
  return lastSigned(db) > lastLink(db).seq ? 'removed' : 'edited';
}

export function lastSigned(db: Database): number {
  return db.prepare<[], number | null>('SELECT max(seq) FROM checkpoints').pluck().get() ?? 0;
}

const forged = (seq: number): string => `the tombstone in entry ${seq} is forged`;

function unexcused(db: Database, publicKey: string, seq: number): string {
  const fake = readTombstones(db).findLast((tombstone) => !isGenuine(db, publicKey, tombstone));
  return `entry ${seq} was erased without a signed tombstone${fake ? `, and ${forged(fake.seq)}` : ''}`;
}

/** Checks some entries alone, by following them to the next signature: a checkpoint, or else the head. */
export function chainProblemAround(
  db: Database,
  publicKey: string,
  head: ReturnType<typeof readHead>,
  from: number,
  to: number,
): string | undefined {
  const signed = db.prepare<[number], number | null>(
    'SELECT min(seq) FROM checkpoints JOIN entries USING (seq) WHERE seq >= ?',
  );
  const checkpoint = signed.pluck().get(to) ?? null;
  const problem = chainProblem(db, publicKey, from, checkpoint ?? Number.MAX_SAFE_INTEGER);
  return problem ?? (checkpoint === null ? headProblem(head, db) : undefined);
}

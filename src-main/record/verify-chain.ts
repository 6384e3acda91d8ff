import type { Database } from 'better-sqlite3';
import { isSignedBy } from '../signing/signatures.ts';
import { checkpointBytes, headProblem, intactEntry, linkAt, nextLink, type EntryRow, type readHead } from './chain.ts';
import { isAboutExchange, type Stored } from './entries.ts';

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
  for (const row of rows.iterate(from, to)) {
    const link = nextLink(previous, row.digest);
    if (row.seq !== link.seq) return `entry ${link.seq} was removed`;
    const entry = intactEntry(row);
    if (!entry || row.exchange !== (isAboutExchange(entry) ? entry.exchange : null))
      return `entry ${row.seq} was edited`;
    if (!row.hash.equals(link.hash)) return `entry ${row.seq} was edited or moved`;
    if (row.signature && !isSignedBy(publicKey, checkpointBytes(link), row.signature)) {
      return `the entries up to ${row.seq} are not those that its checkpoint signed`;
    }
    const problem = check?.(entry, row);
    if (problem !== undefined) return problem;
    previous = link;
  }
  return undefined;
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

import type { Database } from 'better-sqlite3';
import { intactEntry, type EntryRow } from './chain.ts';
import { tag } from './exchange-index.ts';

const MOST_EXCHANGES = 2000;

/** The newest signed permits, oldest first. Their signatures are the caller's to check. */
export function recordedPermits(db: Database): string[] {
  // An exchange that was allowed at one stage may have ended as something else at the next.
  const select = `SELECT json, digest FROM entries WHERE exchange IN (
    SELECT seq FROM exchanges WHERE instr(tags, ?) > 0 ORDER BY seq DESC LIMIT ${MOST_EXCHANGES}
  ) ORDER BY seq`;
  return db
    .prepare<[string], Pick<EntryRow, 'json' | 'digest'>>(select)
    .all(tag('verdict', 'allowed_once'))
    .map(intactEntry)
    .flatMap((entry) => (entry?.type === 'verdicts' ? (entry.question?.permit ?? []) : []));
}

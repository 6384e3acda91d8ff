import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { parseFilter } from '../contract/filter.ts';
import { filterCondition } from '../record/filter-sql.ts';
import type { Snapshot } from './snapshot.ts';

/** A filter, with the exchanges that have each of its phrases: only the thread that searches can look those up. */
export interface Narrowing {
  filter: string;
  found: Map<string, number[]>;
}

interface Totals {
  /** Exchanges that were put before a plugin, and are not still being judged. */
  asked: number;
  unjudged: number;
  /** When the oldest and the newest arrived. */
  from: number | null;
  to: number | null;
}

/** The exchanges that a filter matches. */
export class Scope {
  /** Ascending. */
  readonly seqs: Float64Array;
  readonly totals: Totals;

  constructor({ db }: Snapshot, { filter, found }: Narrowing) {
    const { sql, values } = filterCondition(parseFilter(filter), (phrase) => found.get(phrase) ?? []);
    // One list as text crosses from SQLite several times faster than a row for each.
    const select = db.prepare<unknown[], Totals & { seqs: string }>(`
      SELECT json_group_array(seq) AS seqs, min(at) AS "from", max(at) AS "to",
        count(*) FILTER (WHERE standing NOT IN ('not_asked', 'judging', 'waiting')) AS asked,
        count(*) FILTER (WHERE standing = 'unjudged') AS unjudged
      FROM exchanges WHERE agent <> ? AND ${sql}`);
    const { seqs, ...totals } = select.get(PROTECTION_TEST_AGENT, ...values) as Totals & { seqs: string };
    this.seqs = new Float64Array(JSON.parse(seqs) as number[]).sort();
    this.totals = totals;
  }

  /** Where an exchange is in `seqs`, or -1. */
  positionOf(seq: number): number {
    let [low, high] = [0, this.seqs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.seqs[middle] as number) < seq) low = middle + 1;
      else high = middle;
    }
    return this.seqs[low] === seq ? low : -1;
  }
}

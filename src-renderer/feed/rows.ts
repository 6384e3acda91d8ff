import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';

/** The feed holds a stretch of the record with no gaps in it. The rest stays in the service. */
export interface Stretch {
  /** Newest first. */
  rows: ExchangeSummary[];
  hasOlder: boolean;
  /** The newest rows were let go to make room for older ones. */
  hasNewer: boolean;
}

export const MOST_ROWS = 800;

export function isSettled({ outcome, awaiting }: ExchangeSummary): boolean {
  return outcome !== 'pending' && awaiting.length === 0;
}

/** Only ever rises in an exchange's life, so it orders copies that came by different routes. */
function progress({ outcome, verdicts }: ExchangeSummary): number {
  return verdicts.length + (outcome === 'pending' ? 0 : 1);
}

/** A page can be older than an event that overtook it, so on a tie only an event replaces a row. */
export function merge(rows: ExchangeSummary[], arrivals: ExchangeSummary[], from: 'event' | 'page'): ExchangeSummary[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  for (const arrival of arrivals) {
    const known = byId.get(arrival.id);
    const lead = known ? progress(arrival) - progress(known) : 1;
    if (lead > 0 || (lead === 0 && from === 'event')) byId.set(arrival.id, arrival);
  }
  return [...byId.values()].toSorted((a, b) => b.seq - a.seq);
}

/** A row beyond an open end would hide the gap between itself and the stretch. */
export function belongsIn({ rows, hasOlder, hasNewer }: Stretch, { seq }: ExchangeSummary): boolean {
  const tooOld = hasOlder && seq < (rows.at(-1)?.seq ?? 0);
  const tooNew = hasNewer && seq > (rows[0]?.seq ?? Infinity);
  return !tooOld && !tooNew;
}

/** Lets go of the rows farthest from the one that the reader is at; with none, of the oldest. */
export function bounded(stretch: Stretch, readingSeq: number | null): Stretch {
  const { rows } = stretch;
  if (rows.length <= MOST_ROWS) return stretch;
  const reading = readingSeq === null ? 0 : rows.findIndex(({ seq }) => seq <= readingSeq);
  const start = Math.min(Math.max(0, reading - MOST_ROWS / 2), rows.length - MOST_ROWS);
  return {
    rows: rows.slice(start, start + MOST_ROWS),
    hasNewer: stretch.hasNewer || start > 0,
    hasOlder: stretch.hasOlder || start + MOST_ROWS < rows.length,
  };
}

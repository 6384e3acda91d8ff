import type { Database } from 'better-sqlite3';
import type { Retention } from '../../contract/erasing.ts';
import { sharesFreed } from './chunk-use.ts';
import { DAY_MS, type Unit } from './units.ts';

/** A session counts as live for this long after its last exchange. */
export const LIVE_MS = 3_600_000;
/** A record that is over its size is cut to this share of it, so that the next pass is not due at once. */
const REFILL_FROM = 0.9;

/** Which of the units, longest silent first, retention takes from a record that has `bytes` on disk. */
export function expired(db: Database, units: readonly Unit[], retention: Retention, bytes: number): Unit[] {
  const now = Date.now();
  const idle = units.filter(({ lastAt, inFlight }) => inFlight === 0 && lastAt < now - LIVE_MS);
  const tooOld = idle.filter(({ lastAt }) => lastAt < now - (retention.days ?? Infinity) * DAY_MS);
  if (retention.bytes === null || bytes <= retention.bytes || idle.length === tooOld.length) return tooOld;

  const shares = sharesFreed(db, idle);
  let excess = 1 - (retention.bytes * REFILL_FROM) / bytes;
  let count = 0;
  while (excess > 0 && count < idle.length) excess -= shares[count++] ?? 0;
  return idle.slice(0, Math.max(count, tooOld.length));
}

import { BYTE_UNITS, byteSize, plural } from './amounts.ts';
import type { Retention } from './erasing.ts';
import { GatehouseError } from './errors.ts';

const MOST_DAYS = 36_500;
const NO_LIMIT = /^(off|none|never|forever)$/i;

export type RetentionKey = 'retentionDays' | 'retentionSize';

/** The retention after `config set`, and the new value in words. */
export function withLimit(retention: Retention, key: RetentionKey, value: unknown): [Retention, string] {
  const typed = String(value).trim();
  if (key === 'retentionDays') {
    const days = NO_LIMIT.test(typed) ? null : parseDays(typed);
    return [{ ...retention, days }, days === null ? 'off' : plural(days, 'day')];
  }
  const bytes = NO_LIMIT.test(typed) ? null : parseSize(typed);
  return [{ ...retention, bytes }, bytes === null ? 'off' : byteSize(bytes)];
}

function parseDays(typed: string): number {
  const days = Number(/^(\d+) *(d|days?)?$/i.exec(typed)?.[1]);
  if (days >= 1 && days <= MOST_DAYS) return days;
  throw new GatehouseError('invalid', `retentionDays takes a whole number of days from 1 to ${MOST_DAYS}, or off.`);
}

/** A bare number is refused: taken in the wrong unit, it would erase nearly everything. */
function parseSize(typed: string): number {
  const [, number, unit = ''] = /^(\d{1,9}(?:\.\d+)?) *([MGT]B)$/.exec(typed.toUpperCase()) ?? [];
  const bytes = Math.round(Number(number) * BYTE_UNITS[unit as keyof typeof BYTE_UNITS]);
  if (bytes >= BYTE_UNITS.MB && Number.isSafeInteger(bytes)) return bytes;
  throw new GatehouseError('invalid', 'retentionSize takes a size of 1 MB or more, such as 500MB or 2GB, or off.');
}

export function describeRetention({ days, bytes }: Retention): string {
  const rules = [
    days !== null && `${plural(days, 'day')} after their last exchange`,
    bytes !== null && `oldest first while the record is over ${byteSize(bytes)}`,
  ].filter(Boolean);
  return rules.length === 0 ? 'Nothing is erased by itself.' : `Sessions are erased ${rules.join(', and ')}.`;
}

export function retentionLoosenings(old: Retention, next: Retention): string[] {
  const shortens = (['days', 'bytes'] as const).some((limit) => (next[limit] ?? Infinity) < (old[limit] ?? Infinity));
  return shortens ? [`The record will be kept for less long. ${describeRetention(next)}`] : [];
}

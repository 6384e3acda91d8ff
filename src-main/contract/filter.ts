import { GatehouseError } from './errors.ts';

export const FILTER_FIELDS = [
  'agent',
  'session',
  'subagent',
  'repo',
  'model',
  'tool',
  'verdict',
  'guardrail',
  'stage',
  'status',
  'since',
] as const;
export type FilterField = (typeof FILTER_FIELDS)[number];

export interface Term {
  /** `text` is a word or a quoted phrase, searched for in content. */
  field: FilterField | 'text';
  value: string;
  negated: boolean;
}

/** A value that a field has had, and in how many recent exchanges. */
export interface FilterValue {
  value: string;
  count: number;
}

/** As the value of `session:`, what belongs to no session. */
export const NO_SESSION = 'none';

const MAX_TERMS = 50;
const TERM = /(-?)(?:([a-z]+):)?(?:"([^"]*)"?|(\S*))/giy;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** Every term must hold. A prefix that is not a field, as in a URL, is part of a word. */
export function parseFilter(filter: string): Term[] {
  const terms: Term[] = [];
  for (let rest = filter.trim(); rest !== ''; rest = rest.slice(TERM.lastIndex).trimStart()) {
    if (terms.length === MAX_TERMS) throw new GatehouseError('invalid', `A filter takes at most ${MAX_TERMS} terms.`);
    TERM.lastIndex = 0;
    const [, minus, prefix, quoted, bare] = TERM.exec(rest) ?? [];
    const given = quoted ?? bare ?? '';
    const field = FILTER_FIELDS.find((name) => name === prefix?.toLowerCase());
    if (field && given === '') throw new GatehouseError('invalid', `"${field}:" needs a value after the colon.`);
    const value = field || prefix === undefined ? given : `${prefix}:${given}`;
    if (value !== '') terms.push({ field: field ?? 'text', value, negated: minus === '-' });
  }
  return terms;
}

/** A term as one would type it. The language cannot spell a double quote, so a value ends at its first. */
export function writeTerm(field: FilterField, value: string): string {
  const [spelled = ''] = value.split('"', 1);
  return /^\S+$/.test(spelled) ? `${field}:${spelled}` : `${field}:"${spelled || ' '}"`;
}

/** The time, in ms since 1970, that the value of `since:` stands for. */
export function parseSince(value: string, now: number): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(value.toLowerCase()) ?? [];
  const unitMs = UNIT_MS[unit];
  if (unitMs !== undefined) return now - Number(amount) * unitMs;
  // A date alone would be read as UTC; people mean their own midnight.
  const time = /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value.length === 10 ? `${value}T00:00` : value) : NaN;
  if (!Number.isNaN(time)) return time;
  throw new GatehouseError('invalid', `since: takes a span such as 30m, 2h or 7d, or a date such as 2027-01-31.`);
}

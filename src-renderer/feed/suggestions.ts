import { FILTER_FIELDS, writeTerm, type FilterField, type FilterValue } from '../../src-main/contract/filter.ts';

const MOST_SUGGESTIONS = 12;

const FIELD_HINTS: Record<FilterField, string> = {
  agent: 'Who sent it',
  session: 'One conversation',
  subagent: 'One subagent',
  repo: 'Where the agent ran',
  model: 'The model that was asked',
  tool: 'A tool that the reply calls',
  verdict: 'What the plugins said',
  guardrail: 'A rule that found something',
  stage: 'Where it was judged',
  status: 'An HTTP status, or an outcome',
  since: 'How far back',
};
const SPANS = { '15m': 'The last 15 minutes', '1h': 'The last hour', '1d': 'The last day', '7d': 'The last week' };

export interface Suggestion {
  /** The term, without its minus. */
  term: string;
  hint: string;
}

/** The term that the text ends in. */
export interface Typing {
  /** All before it, with its minus. */
  before: string;
  field: FilterField | undefined;
  /** What there is so far of the field's value, or with no field of the word. */
  begun: string;
}

export function typingIn(text: string): Typing {
  const last = [...text.matchAll(/(?:[^\s"]|"[^"]*"?)+/g)].at(-1);
  const start = last && last.index + last[0].length === text.length ? last.index : text.length;
  const before = text.slice(0, text[start] === '-' ? start + 1 : start);
  const word = text.slice(before.length);
  const field = FILTER_FIELDS.find((name) => word.toLowerCase().startsWith(`${name}:`));
  return { before, field, begun: field ? word.slice(field.length + 1).replaceAll('"', '') : word };
}

/** `values` are those that the record has for the field being typed. */
export function suggest({ field, begun }: Typing, values: readonly FilterValue[]): Suggestion[] {
  const wanted = begun.toLowerCase();
  if (field === undefined) {
    const fields = FILTER_FIELDS.filter((name) => name.startsWith(wanted));
    return fields.map((name) => ({ term: `${name}:`, hint: FIELD_HINTS[name] }));
  }
  const offers =
    field === 'since'
      ? Object.entries(SPANS)
      : values.map(({ value, count }) => [value, count.toLocaleString()] as const);
  // A value that is already whole needs no list over the rows that it has found.
  if (offers.some(([value]) => value.toLowerCase() === wanted)) return [];
  return offers
    .filter(([value]) => value.toLowerCase().includes(wanted))
    .slice(0, MOST_SUGGESTIONS)
    .map(([value, hint]) => ({ term: writeTerm(field, value), hint }));
}

export function accept({ before }: Typing, { term }: Suggestion): string {
  return `${before}${term}${term.endsWith(':') ? '' : ' '}`;
}

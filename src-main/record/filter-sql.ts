import { GatehouseError } from '../contract/errors.ts';
import { STANDINGS } from '../contract/exchange.ts';
import { NO_SESSION, parseFilter, parseSince, type Term } from '../contract/filter.ts';
import { tag } from './exchange-index.ts';

export interface Condition {
  sql: string;
  values: (string | number)[];
}

const VERDICTS: readonly string[] = [...STANDINGS, 'allow', 'block', 'error', 'skipped'];
const OUTCOMES = ['pending', 'forwarded', 'stopped', 'failed', 'interrupted'];

/** A condition on `exchanges`. `search` gives the `seq` of each exchange whose content has a phrase. */
export function filterCondition(terms: readonly Term[], search: (phrase: string) => number[]): Condition {
  const conditions = terms.map((term) => {
    const { sql, values } = termCondition(term, search);
    return { sql: term.negated ? `(${sql}) IS NOT TRUE` : sql, values };
  });
  return {
    sql: conditions.map(({ sql }) => sql).join(' AND ') || 'TRUE',
    values: conditions.flatMap(({ values }) => values),
  };
}

/** Throws what a query with this filter would, without asking the record. */
export function checkFilter(filter: string): void {
  filterCondition(parseFilter(filter), () => []);
}

function termCondition({ field, value }: Term, search: (phrase: string) => number[]): Condition {
  const lower = value.toLowerCase();
  const tagged = (name: string): Condition => ({ sql: 'instr(tags, ?) > 0', values: [tag(field, name)] });
  switch (field) {
    case 'text':
      return { sql: 'seq IN (SELECT value FROM json_each(?))', values: [JSON.stringify(search(value))] };
    case 'agent':
      return { sql: 'agent = ?', values: [lower] };
    case 'session':
      return sessionCondition(value);
    case 'subagent':
      return { sql: 'subagent = ?', values: [value] };
    case 'repo':
    case 'model':
      return { sql: `instr(lower(${field}), lower(?)) > 0`, values: [value] };
    case 'since':
      return { sql: 'at >= ?', values: [parseSince(value, Date.now())] };
    case 'status':
      return statusCondition(lower);
    case 'verdict': {
      const name = lower.replace(/[ -]/, '_');
      if (!VERDICTS.includes(name))
        throw new GatehouseError('invalid', `verdict: takes one of ${VERDICTS.join(', ')}.`);
      // One plugin's allow beside another's block is not what anyone is looking for.
      return tagged(name === 'allow' ? 'allowed' : name);
    }
    case 'tool':
    case 'guardrail':
    case 'stage':
      return tagged(value);
  }
}

/** By its id, else by the beginning of one. A run's hand-off is recorded under the run, and goes with its sessions. */
function sessionCondition(value: string): Condition {
  if (value === NO_SESSION) return { sql: 'session IS NULL', values: [] };
  const named = `session BETWEEN ? AND ? || iif(EXISTS (SELECT 1 FROM exchanges WHERE session = ?), '', char(1114111))`;
  return {
    sql: `session IN (SELECT session FROM exchanges WHERE ${named} UNION SELECT run FROM exchanges WHERE ${named})`,
    values: Array.from({ length: 6 }, () => value),
  };
}

function statusCondition(value: string): Condition {
  if (OUTCOMES.includes(value)) return { sql: 'outcome = ?', values: [value] };
  if (!/^[1-5](\d\d|xx)$/.test(value)) {
    throw new GatehouseError('invalid', `status: takes a code such as 200 or 4xx, or one of ${OUTCOMES.join(', ')}.`);
  }
  return {
    sql: 'status BETWEEN ? AND ?',
    values: [Number(value.replace('xx', '00')), Number(value.replace('xx', '99'))],
  };
}

import type { Database } from 'better-sqlite3';
import type { FilterField, FilterValue } from '../contract/filter.ts';

/** Suggestions draw on this many of the newest exchanges, so that they cost the same in a record of any age. */
const RECENT = 10_000;
const MOST_VALUES = 200;

const COLUMNS: Partial<Record<FilterField, string[]>> = {
  agent: ['agent'],
  session: ['session'],
  subagent: ['subagent'],
  repo: ['repo'],
  model: ['model'],
  status: ['outcome', 'status'],
  since: [],
};

/** What a field of the filter has been lately, the most frequent first. */
export function filterValues(db: Database, field: FilterField): FilterValue[] {
  const counted = (column: string): FilterValue[] =>
    db
      .prepare<[number], FilterValue>(
        `SELECT CAST(value AS TEXT) AS value, count(*) AS count
         FROM (SELECT ${column} AS value FROM exchanges ORDER BY seq DESC LIMIT ?) WHERE value NOTNULL GROUP BY value`,
      )
      .all(RECENT);
  const values = COLUMNS[field]?.flatMap(counted) ?? valuesInTags(counted('tags'), `${field}:`);
  return values.toSorted((a, b) => b.count - a.count).slice(0, MOST_VALUES);
}

function valuesInTags(tagSets: FilterValue[], prefix: string): FilterValue[] {
  const counts = new Map<string, number>();
  for (const { value: tags, count } of tagSets) {
    for (const line of tags.split('\n')) if (line.startsWith(prefix)) counts.set(line, (counts.get(line) ?? 0) + count);
  }
  return [...counts].map(([line, count]) => ({ value: line.slice(prefix.length), count }));
}

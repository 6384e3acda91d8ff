import type { Usage } from '../../contract/exchange.ts';
import { countOf, isObject } from '../../outline/json.ts';

/** A stream's counts are running totals, and each report may leave some out. */
export function readUsage(usage: unknown, before?: Usage): Usage | undefined {
  if (!isObject(usage)) return before;
  return {
    input: countOf(usage.input_tokens) ?? before?.input ?? 0,
    output: countOf(usage.output_tokens) ?? before?.output ?? 0,
    cacheRead: countOf(usage.cache_read_input_tokens) ?? before?.cacheRead ?? 0,
    cacheWrite: countOf(usage.cache_creation_input_tokens) ?? before?.cacheWrite ?? 0,
  };
}

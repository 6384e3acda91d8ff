import type { Usage } from '../../contract/exchange.ts';
import { countOf, isObject, objectOf } from '../../outline/json.ts';

/** Responses and Chat Completions name their counts differently. Both count cached tokens as input too. */
export function readUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const details = objectOf(usage.input_tokens_details ?? usage.prompt_tokens_details);
  const cacheRead = countOf(details.cached_tokens) ?? 0;
  const cacheWrite = countOf(details.cache_write_tokens) ?? 0;
  return {
    input: Math.max(0, (countOf(usage.input_tokens ?? usage.prompt_tokens) ?? 0) - cacheRead - cacheWrite),
    output: countOf(usage.output_tokens ?? usage.completion_tokens) ?? 0,
    cacheRead,
    cacheWrite,
  };
}

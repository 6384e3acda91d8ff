import { GatehouseError } from '../contract/errors.ts';
import type { ExchangeSummary, Usage } from '../contract/exchange.ts';
import { promptTokens, type MissCause } from '../contract/insight.ts';
import { changeOf } from './changes.ts';
import { compare } from './compare.ts';
import type { Source } from './source.ts';

/** Providers cache nothing shorter, and round down to blocks. */
const SMALLEST_MISS = 1024;
/** The shortest time for which Anthropic and OpenAI say that they keep an unused prompt. */
const CACHE_LIFE_MS = 5 * 60_000;

/** How many tokens the previous turn left in the cache that this one did not get from it. 0 if too few to tell. */
export function missedTokens(previous: Usage, current: Usage, { path }: Pick<ExchangeSummary, 'path'>): number {
  // Anthropic caches what the agent marks, and reports it. The others cache the whole prompt unasked.
  const cached = /\/messages\b/.test(path) ? previous.cacheRead + previous.cacheWrite : promptTokens(previous);
  const missed = Math.min(cached, promptTokens(current)) - current.cacheRead;
  return missed >= Math.max(SMALLEST_MISS, cached / 50) ? missed : 0;
}

export function missCause(source: Source, { id, after }: { id: string; after: string }): MissCause {
  const [previous, current] = [source.detail(after), source.detail(id)];
  if (previous.request.items.length === 0 || current.request.items.length === 0) {
    throw new GatehouseError(
      'conflict',
      'One of the two requests cannot be read from the record. Run `gatehouse verify`.',
    );
  }
  if (previous.model !== current.model) return { cause: 'model', from: previous.model, to: current.model };
  const { differences, compacted } = compare(previous.request.items, current.request.items);
  if (differences[0]) return { cause: 'changed', change: changeOf(differences[0]), compacted };
  const idleMs = Date.parse(current.at) - Date.parse(previous.at);
  return { cause: idleMs >= CACHE_LIFE_MS ? 'expired' : 'unexplained', idleMs };
}

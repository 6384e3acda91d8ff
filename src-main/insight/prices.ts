/** List prices, from the data inside the package. It fetches only once `updatePrices` is called, which we never do. */

import { calcPrice, findProvider, type PriceCalculationResult } from '@pydantic/genai-prices';
import { LRUCache } from 'lru-cache';
import type { Usage } from '../contract/exchange.ts';
import { promptTokens } from '../contract/insight.ts';

export interface Call {
  id: string;
  model: string;
  usage: Usage;
  at: string;
  upstream: string | null;
}

export interface Price {
  dollars: number;
  contextWindow: number | null;
}

/** A session in view is asked for again with each new call, and pricing is most of that work. */
const prices = new LRUCache<string, { price: Price | undefined }>({ max: 20_000 });

/** `undefined` for a model that the package does not know. */
export function priceOf(call: Call): Price | undefined {
  const known = prices.get(call.id);
  if (known) return known.price;
  const found = calculate(call);
  const price = found ? { dollars: found.total_price, contextWindow: found.model.context_window ?? null } : undefined;
  prices.set(call.id, { price });
  return price;
}

function calculate({ model, usage, at, upstream }: Call): PriceCalculationResult {
  const tokens = {
    input_tokens: promptTokens(usage),
    cache_read_tokens: usage.cacheRead,
    cache_write_tokens: usage.cacheWrite,
    output_tokens: usage.output,
  };
  // Behind a gateway that the package does not know, the model's name tells whose price applies.
  const providerId = upstream === null ? undefined : findProvider({ providerApiUrl: upstream })?.id;
  return calcPrice(tokens, model, { providerId, timestamp: new Date(at) });
}

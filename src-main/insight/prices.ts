/** List prices, from the data inside the package. It fetches only once `updatePrices` is called, which we never do. */

import { calcPrice, findProvider, type PriceCalculationResult } from '@pydantic/genai-prices';
import type { Usage } from '../contract/exchange.ts';
import { promptTokens } from '../contract/insight.ts';

export interface Call {
  model: string;
  usage: Usage;
  at: string;
  upstream: string | null;
}

export interface Price {
  dollars: number;
  contextWindow: number | null;
}

/** `undefined` for a model that the package does not know. */
export function priceOf(call: Call): Price | undefined {
  const price = calculate(call);
  return price ? { dollars: price.total_price, contextWindow: price.model.context_window ?? null } : undefined;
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

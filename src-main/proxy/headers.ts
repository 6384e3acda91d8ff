import type { HeaderPairs } from '../contract/exchange.ts';

export const MAX_HEADER_BYTES = 128 * 1024;

/** RFC 9110, section 7.6.1, and `expect`, which our own server has already answered. */
const HOP_BY_HOP = new Set([
  'connection',
  'expect',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

/** Pairs keep the order, case and repeats that Node's header objects lose. */
export function pairsOf(rawHeaders: readonly string[]): HeaderPairs {
  const pairs: HeaderPairs = [];
  for (let at = 0; at < rawHeaders.length; at += 2) pairs.push([rawHeaders[at] ?? '', rawHeaders[at + 1] ?? '']);
  return pairs;
}

/** `name` is in lower case. Repeats are joined, as HTTP defines them. */
export function headerValue(headers: HeaderPairs, name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name).map(([, value]) => value);
  return values.length > 0 ? values.join(', ') : undefined;
}

export function without(headers: HeaderPairs, ...names: string[]): HeaderPairs {
  return headers.filter(([key]) => !names.includes(key.toLowerCase()));
}

/** Everything but the headers that belong to one connection. */
export function endToEnd(headers: HeaderPairs): HeaderPairs {
  const alsoHopByHop = tokensOf(headerValue(headers, 'connection'));
  return headers.filter(([key]) => {
    const name = key.toLowerCase();
    return !HOP_BY_HOP.has(name) && !alsoHopByHop.includes(name);
  });
}

export function tokensOf(value: string | undefined): string[] {
  return value?.toLowerCase().match(/[^\s,]+/g) ?? [];
}

import { setImmediate } from 'node:timers/promises';
import type { ExchangeSummary, Item, Usage } from '../contract/exchange.ts';
import { promptTokens, type CallTokens, type ContextShare, type SessionTokenReport } from '../contract/insight.ts';
import { missedTokens } from './cache-miss.ts';
import type { Price } from './prices.ts';
import { rateLimitsIn } from './rate-limits.ts';
import { isTurn, type Source } from './source.ts';
import { bytesOf } from './steps.ts';

/** After this many, other questions to the record get their turn. */
const CALLS_AT_A_TIME = 100;
const REPLIES_SEARCHED_FOR_LIMITS = 10;

interface Counted {
  summary: ExchangeSummary;
  usage: Usage;
  price: Price | undefined;
}

export async function sessionTokens(source: Source, session: string): Promise<SessionTokenReport> {
  // A megabyte of prices, which no other question needs.
  const { priceOf } = await import('./prices.ts');
  const counted: Counted[] = [];
  for (const stored of source.walk({ session, after: 0 })) {
    const summary = stored.summary();
    const { id, usage, model, at } = summary;
    if (!usage || summary.sideCall === 'token_count') continue;
    const upstream = stored.request?.upstream ?? null;
    counted.push({ summary, usage, price: model === null ? undefined : priceOf({ id, model, usage, at, upstream }) });
    if (counted.length % CALLS_AT_A_TIME === 0) await setImmediate();
  }
  return {
    calls: callsOf(counted),
    cost: costOf(counted),
    context: contextOf(source, counted),
    rateLimits: newestRateLimits(source, session),
  };
}

function callsOf(counted: Counted[]): CallTokens[] {
  // Where nothing is ever cached, nothing is missed.
  const caches = counted.some(({ usage }) => usage.cacheRead + usage.cacheWrite > 0);
  const lastTurns = new Map<string | null, Counted>();
  return counted.map((call) => {
    const { summary, usage } = call;
    const { id, at, model, sideCall } = summary;
    const subagent = summary.subagent?.id ?? null;
    const previous = caches && isTurn(summary) ? lastTurns.get(subagent) : undefined;
    if (isTurn(summary)) lastTurns.set(subagent, call);
    const tokens = previous ? missedTokens(previous.usage, usage, previous.summary) : 0;
    const miss = previous && tokens > 0 ? { tokens, after: previous.summary.id } : null;
    return { id, at, model, subagent, sideCall, usage, miss };
  });
}

function costOf(counted: Counted[]): SessionTokenReport['cost'] {
  if (!counted.some(({ price }) => price)) return null;
  const unpriced = counted.flatMap(({ summary, price }) => (price ? [] : [summary.model ?? 'an unnamed model']));
  return {
    dollars: counted.reduce((sum, { price }) => sum + (price?.dollars ?? 0), 0),
    unpriced: [...new Set(unpriced)],
  };
}

function contextOf(source: Source, counted: Counted[]): SessionTokenReport['context'] {
  const newest = counted.findLast(({ summary }) => isTurn(summary) && summary.subagent === null);
  if (!newest) return null;
  const { summary, usage, price } = newest;
  const tokens = promptTokens(usage);
  const window = price?.contextWindow ?? 0;
  const shares = sharesOf(source.detail(summary.id).request.items);
  // An agent can ask for a longer window than the listed one.
  return { exchange: summary.id, tokens, window: window > 0 && window >= tokens ? window : null, shares };
}

function sharesOf(items: Item[]): ContextShare[] {
  const toolOf = (item?: Item): string | null => (item?.kind === 'tool_result' ? (item.name ?? null) : null);
  return [...Map.groupBy(items, (item) => `${item.kind} ${toolOf(item)}`).values()]
    .map((group) => ({
      kind: group[0]?.kind ?? 'other',
      tool: toolOf(group[0]),
      items: group.length,
      bytes: bytesOf(group),
    }))
    .sort((a, b) => b.bytes - a.bytes);
}

function newestRateLimits(source: Source, session: string): SessionTokenReport['rateLimits'] {
  let searched = 0;
  for (const stored of source.walk({ session })) {
    const { at, durationMs } = stored.summary();
    const reply = stored.message('response');
    if (typeof reply === 'string') continue;
    const limits = rateLimitsIn(
      reply.headers,
      Date.parse(at) + (stored.response?.timing?.firstByte ?? durationMs ?? 0),
    );
    if (limits.length > 0) return { at, limits };
    if (++searched === REPLIES_SEARCHED_FOR_LIMITS) break;
  }
  return null;
}

import type { ExchangeDetail, ExchangeSummary } from '../contract/exchange.ts';
import type { Walk } from '../record/session-walk.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';

/** The record, as far as this folder needs it. */
export interface Source {
  find(id: string): StoredExchange;
  detail(id: string): ExchangeDetail;
  walk(walk: Walk): Iterable<StoredExchange>;
}

export function isTurn({ gate, sideCall }: ExchangeSummary): boolean {
  return gate === 'model' && sideCall === null;
}

/** The nearest turn of the same conversation: same session, same subagent, and no side call. */
export function neighbour(source: Source, of: ExchangeSummary, way: 'before' | 'after'): ExchangeSummary | undefined {
  if (of.session === null || !isTurn(of)) return undefined;
  for (const stored of source.walk({ session: of.session, [way]: of.seq })) {
    const other = stored.summary();
    if (isTurn(other) && other.subagent?.id === of.subagent?.id) return other;
  }
  return undefined;
}

import type { ReactNode } from 'react';
import type { ExchangeDetail, Item } from '../../src-main/contract/exchange.ts';
import { Fold } from '../ui/fold.tsx';
import { counted, formatBytes } from '../ui/format.ts';
import { ItemList } from './item-list.tsx';
import { splitRequest } from './turn.ts';

export function Conversation({ exchange }: { exchange: ExchangeDetail }): ReactNode {
  const { fresh, earlier, system, tools } = splitRequest(exchange.request.items);
  const reply = exchange.response?.items ?? [];
  return (
    <>
      <section className="stack" aria-label="Reply">
        <h3 className="section-title">
          {exchange.outcome === 'stopped' && reply.length > 0 ? 'Reply · stopped on its way to the agent' : 'Reply'}
        </h3>
        {reply.length > 0 ? <ItemList items={reply} /> : <p className="muted">{whyNoReply(exchange)}</p>}
      </section>
      {fresh.length > 0 && (
        <section className="stack" aria-label="New this turn">
          <h3 className="section-title">New this turn</h3>
          <ItemList items={fresh} />
        </section>
      )}
      <div className="stack">
        <FoldedItems title="Earlier in the conversation" items={earlier} />
        <FoldedItems title="System prompt" items={system} />
        <FoldedItems title="Tool definitions" items={tools} />
      </div>
    </>
  );
}

/** What a hand-off or a push brought. */
export function Submitted({ exchange: { gate, request } }: { exchange: ExchangeDetail }): ReactNode {
  const title = gate === 'spawn.handoff' ? 'Handed to the agent' : 'In the commits';
  return (
    <section className="stack" aria-label={title}>
      <h3 className="section-title">{title}</h3>
      <ItemList items={request.items} />
    </section>
  );
}

function FoldedItems({ title, items }: { title: string; items: Item[] }): ReactNode {
  if (items.length === 0) return null;
  const bytes = items.reduce((sum, { size }) => sum + size, 0);
  return (
    <Fold title={title} note={`${counted(items.length, 'item')} · ${formatBytes(bytes)}`}>
      <ItemList items={items} />
    </Fold>
  );
}

function whyNoReply({ outcome, response }: ExchangeDetail): string {
  if (outcome === 'pending') return 'Waiting for the provider.';
  if (response) return `The provider answered ${response.status} with no message. Its body is under HTTP.`;
  return outcome === 'stopped' ? 'None: the request never reached the provider.' : 'None was received.';
}

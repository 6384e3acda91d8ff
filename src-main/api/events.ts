import type { ServerResponse } from 'node:http';
import type { LiveEvent } from '../contract/api.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Parts } from '../operations/parts.ts';

/** A listener that is this far behind is dropped. It reconnects, and fetches what it missed. */
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;

/** Streams live events as server-sent events. With a filter, only exchanges that match it, or once did. */
export function streamEvents(parts: Parts, response: ServerResponse, filter: string): void {
  const send = (event: LiveEvent): void => {
    if (response.writableLength > MAX_UNREAD_BYTES) response.destroy();
    else response.write(`data: ${JSON.stringify(event)}\n\n`);
  };

  const unfinished = new Set<number>();
  const sendIfMatching = async (exchange: ExchangeSummary): Promise<void> => {
    const { seq, outcome, awaiting } = exchange;
    const matches = (await parts.recorder.query('list', { filter, after: seq - 1, before: seq + 1 })).length > 0;
    if (!unfinished.delete(seq) && !matches) return;
    if (outcome === 'pending' || awaiting.length > 0) unfinished.add(seq);
    send({ type: 'exchange', exchange });
  };

  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  send({ type: 'status', status: parts.status() });
  const unsubscribe = parts.subscribe((event) => {
    if (event.type === 'status' || filter === '') send(event);
    else sendIfMatching(event.exchange).catch(() => response.destroy());
  });
  // Clients give up on a body that is silent for five minutes.
  const heartbeat = setInterval(() => response.write(':\n\n'), 60_000);
  response.once('close', () => {
    clearInterval(heartbeat);
    unsubscribe();
  });
}

import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WindowEvent } from '../contract/api.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Parts } from '../operations/parts.ts';

/** A listener that is this far behind is dropped. It reconnects, and fetches what it missed. */
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;
/** Between two questions to the record about what matches, so that a burst costs one. */
const MATCH_REST_MS = 20;
const TRAFFIC_NOTICE_MS = 250;
/** Each batch has the window draw its list again. Sixty of those a second would take a whole core without a GPU. */
const BATCH_MS = 50;
/** An exchange changes several times as it begins, and the window would draw each while plugins judge it. */
const FIRST_BATCH_MS = 30;

type Send = (event: WindowEvent) => void;

/**
 * Streams live events as server-sent events. With a filter, only exchanges that match it, or once did.
 * `forWindow` adds the events that only something on a screen has a use for.
 */
export function streamEvents(parts: Parts, response: ServerResponse, filter: string, forWindow: boolean): void {
  const write = openEventStream(response);
  const send: Send = forWindow ? inBatches(write) : (event) => write([event]);
  const offer = matcher(parts, filter, send, () => response.destroy());

  write([{ type: 'status', status: parts.status() }]);
  const undos = [
    parts.subscribe((event) => (event.type === 'exchange' && filter !== '' ? offer(event.exchange) : send(event))),
    ...(forWindow ? serveWindow(parts, send) : []),
  ];
  response.once('close', () => {
    for (const undo of undos) undo();
  });
}

/** Starts a stream of server-sent events, and gives the function that sends some. */
export function openEventStream(response: ServerResponse): (events: object[]) => void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  // Clients give up on a body that is silent for five minutes.
  const heartbeat = setInterval(() => response.write(':\n\n'), 60_000);
  response.once('close', () => clearInterval(heartbeat));
  return (events) => {
    if (response.writableLength > MAX_UNREAD_BYTES) response.destroy();
    else response.write(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  };
}

/** Of an exchange that changes within a batch, only its last state is sent. */
function inBatches(write: (events: WindowEvent[]) => void): Send {
  const waiting = new Map<unknown, WindowEvent>();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    timer = waiting.size === 0 ? undefined : setTimeout(flush, BATCH_MS).unref();
    if (timer) write([...waiting.values()]);
    waiting.clear();
  };
  return (event) => {
    waiting.set(event.type === 'exchange' ? event.exchange.id : event, event);
    timer ??= setTimeout(flush, FIRST_BATCH_MS);
  };
}

function serveWindow(parts: Parts, send: Send): (() => void)[] {
  let notice: NodeJS.Timeout | undefined;
  const tellOfTraffic = (): void => {
    notice = undefined;
    send({ type: 'traffic' });
  };
  return [
    parts.subscribe(({ type }) => {
      if (type === 'exchange') notice ??= setTimeout(tellOfTraffic, TRAFFIC_NOTICE_MS);
    }),
    () => clearTimeout(notice),
    parts.liveReplies.listen((exchange, text) => send({ type: 'reply', exchange, text })),
    parts.recorder.searchPace.watch(),
  ];
}

/** Asks the record which of the waiting exchanges match, one question at a time, and sends those in order. */
function matcher({ recorder }: Parts, filter: string, send: Send, fail: () => void): (each: ExchangeSummary) => void {
  const unfinished = new Set<number>();
  const waiting: ExchangeSummary[] = [];
  let asking = false;

  async function ask(): Promise<void> {
    asking = true;
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      const seqs = batch.map(({ seq }) => seq);
      const began = performance.now();
      const matching = new Set(await recorder.query('matching', filter, seqs));
      for (const exchange of batch) {
        const { seq, outcome, awaiting } = exchange;
        if (!unfinished.delete(seq) && !matching.has(seq)) continue;
        if (outcome === 'pending' || awaiting.length > 0) unfinished.add(seq);
        send({ type: 'exchange', exchange });
      }
      // A common word is slow to look up, and must leave the index free for the search itself.
      await sleep(Math.max(MATCH_REST_MS, 3 * (performance.now() - began)));
    }
    asking = false;
  }

  return (exchange) => {
    waiting.push(exchange);
    if (!asking) ask().catch(fail);
  };
}

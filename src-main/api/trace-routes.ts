import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { z } from 'zod';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { MAX_TRACE_CHARACTERS, type TraceEvent } from '../contract/trace.ts';
import { INSTALL } from '../home/install.ts';
import type { Parts } from '../operations/parts.ts';
import { Thread } from '../record/thread.ts';
import { trace, type TraceOptions } from '../trace/trace.ts';
import type { Tracer } from '../trace/tracer.ts';
import { bodyOf } from './requests.ts';

const traceSchema = z.strictObject({ text: z.string() });

export function traceRoutes({ home, recorder }: Parts): Hono<{ Bindings: HttpBindings }> {
  return new Hono<{ Bindings: HttpBindings }>().post('/trace', async (c) => {
    // What was copied along with a text, such as a last line break, must not keep it from being found.
    const text = (await bodyOf(c, traceSchema)).text.trim();
    if (text === '') throw new GatehouseError('invalid', 'Give some text to trace.');
    if (text.length > MAX_TRACE_CHARACTERS)
      throw new GatehouseError('invalid', 'The text is over 65,536 characters. Trace a telling part of it.');
    // A query waits for the writes before it.
    await recorder.query('list', { limit: 1 });
    const { outgoing } = c.env;

    const send = (event: TraceEvent): void => {
      if (!outgoing.writableEnded) outgoing.write(`data: ${JSON.stringify(event)}\n\n`);
    };
    const threads: Thread<Tracer, number>[] = [];
    const endThreads = (): void => threads.forEach((thread) => void thread.terminate());
    const startThread: TraceOptions['startThread'] = (onSearched) => {
      const thread = new Thread<Tracer, number>(INSTALL.tracer, home, onSearched);
      threads.push(thread);
      if (outgoing.closed) endThreads();
      return thread;
    };
    outgoing.once('close', endThreads).writeHead(200, { 'content-type': 'text/event-stream' });
    const waiting = recorder.problem !== null;
    try {
      const report = await trace(text, { startThread, onProgress: (progress) => send({ progress }) });
      if (waiting) report.blindSpots.unshift({ kind: 'gap', what: 'Recent traffic, as the record cannot be written' });
      send({ report });
    } catch (error) {
      send({ error: messageOf(error) });
    }
    outgoing.end();
    return RESPONSE_ALREADY_SENT;
  });
}

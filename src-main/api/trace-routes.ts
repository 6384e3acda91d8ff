import { Hono } from 'hono';
import { z } from 'zod';
import { GatehouseError } from '../contract/errors.ts';
import { MAX_TRACE_CHARACTERS } from '../contract/trace.ts';
import { INSTALL } from '../home/install.ts';
import type { Parts } from '../operations/parts.ts';
import { Thread } from '../record/thread.ts';
import { trace, type TraceOptions } from '../trace/trace.ts';
import type { Tracer } from '../trace/tracer.ts';
import { streamJob, untilClosed } from './progress.ts';
import { bodyOf, type Env } from './requests.ts';

const traceSchema = z.strictObject({ text: z.string() });

export function traceRoutes({ home, recorder }: Parts): Hono<Env> {
  return new Hono<Env>().post('/trace', async (c) => {
    // What was copied along with a text, such as a last line break, must not keep it from being found.
    const text = (await bodyOf(c, traceSchema)).text.trim();
    if (text === '') throw new GatehouseError('invalid', 'Give some text to trace.');
    if (text.length > MAX_TRACE_CHARACTERS)
      throw new GatehouseError('invalid', 'The text is over 65,536 characters. Trace a telling part of it.');
    await recorder.committed();

    const closed = untilClosed(c.env.outgoing);
    const startThread: TraceOptions['startThread'] = (onSearched) =>
      new Thread<Tracer, number>(INSTALL.tracer, home, onSearched).endOn(closed);
    const waiting = recorder.problem !== null;
    return streamJob(c.env.outgoing, async (onProgress: TraceOptions['onProgress']) => {
      const report = await trace(text, { startThread, onProgress });
      if (waiting) report.blindSpots.unshift({ kind: 'gap', what: 'Recent traffic, as the record cannot be written' });
      return report;
    });
  });
}

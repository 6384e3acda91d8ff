import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { nameSchema } from '../contract/manifest.ts';
import { backtestSchema } from '../contract/rehearsal.ts';
import type { Backtest, BacktestEvent, BacktestRequest, Progress } from '../contract/rehearsal.ts';
import type { Parts } from '../operations/parts.ts';
import { arm } from '../policy/changes.ts';
import { backtest } from '../rehearsal/backtest.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { armSchema } from './policy-routes.ts';
import { bodyOf } from './requests.ts';

/** Each has a thread and plugin processes of its own. */
const MAX_BACKTESTS = 3;
/** Catching up on a few exchanges takes less, so whoever asks is not told "stale" for nothing. */
const FORECAST_PATIENCE_MS = 400;

const protectionSchema = z.strictObject({ agent: nameSchema.optional() });

export function rehearsalRoutes(parts: Parts): Hono {
  const { keeper, forecaster } = parts;
  const running = new Map<AbortController, Promise<unknown>>();
  parts.onStop(() => Promise.allSettled([...running].map(([abort, done]) => (abort.abort(), done))));

  /** A client that leaves cancels its backtest. */
  function run(c: Context, request: BacktestRequest, onProgress: (progress: Progress) => void): Promise<Backtest> {
    if (running.size >= MAX_BACKTESTS)
      throw new GatehouseError('conflict', `${MAX_BACKTESTS} backtests are running. Wait for one, or cancel it.`);
    const abort = new AbortController();
    const cancel = (): void => abort.abort(new GatehouseError('unavailable', 'The backtest was cancelled.'));
    (c.env as HttpBindings).outgoing.once('close', cancel);
    const done = backtest(parts, request, abort.signal, onProgress).finally(() => running.delete(abort));
    running.set(abort, done);
    return done;
  }

  const routes = new Hono();
  routes.post('/backtest', async (c) => c.json(await run(c, await bodyOf(c, backtestSchema), () => {})));
  routes.post('/backtest/events', async (c) => {
    const request = await bodyOf(c, backtestSchema);
    checkFilter(request.filter ?? '');
    return streamSSE(c, async (stream) => {
      const send = (event: BacktestEvent): Promise<void> => stream.writeSSE({ data: JSON.stringify(event) });
      try {
        const result = await run(c, request, (progress) => void send({ type: 'progress', ...progress }));
        await send({ type: 'result', result });
      } catch (error) {
        await send({ type: 'failure', message: messageOf(error) });
      }
    });
  });

  routes.post('/forecast', async (c) => {
    const request = await bodyOf(c, armSchema);
    // What cannot be armed is refused before any work starts.
    arm(keeper.verifiedPolicy(), request);
    await Promise.race([forecaster.refresh(), sleep(FORECAST_PATIENCE_MS)]);
    return c.json(forecaster.of(arm(keeper.policy, request).policy));
  });

  routes.post('/protection-test', async (c) => {
    const { agent } = await bodyOf(c, protectionSchema);
    const { testProtection } = await import('../rehearsal/protection.ts');
    return c.json(await testProtection(parts, agent));
  });
  return routes;
}

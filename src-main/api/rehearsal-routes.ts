import { setTimeout as sleep } from 'node:timers/promises';
import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { GatehouseError, stopping } from '../contract/errors.ts';
import { nameSchema } from '../contract/manifest.ts';
import { backtestSchema } from '../contract/rehearsal.ts';
import type { Backtest, BacktestRequest, Progress } from '../contract/rehearsal.ts';
import type { Parts } from '../operations/parts.ts';
import { arm } from '../policy/changes.ts';
import { backtest } from '../rehearsal/backtest.ts';
import { checkFilter } from '../record/filter-sql.ts';
import { armSchema } from './policy-routes.ts';
import { streamJob, untilClosed } from './progress.ts';
import { bodyOf, type Env } from './requests.ts';

/** Each has a thread and plugin processes of its own. */
const MAX_BACKTESTS = 3;
/** Catching up on a few exchanges takes less, so whoever asks is not told "stale" for nothing. */
const FORECAST_PATIENCE_MS = 400;

const protectionSchema = z.strictObject({ agent: nameSchema.optional() });

export function rehearsalRoutes(parts: Parts): Hono<Env> {
  const { keeper, forecaster } = parts;
  const running = new Set<Promise<unknown>>();
  const stopped = new AbortController();
  parts.onStop(() => {
    stopped.abort(stopping());
    return Promise.allSettled(running);
  });

  /** A client that leaves cancels its backtest. */
  function run(c: Context<Env>, request: BacktestRequest, onProgress: (progress: Progress) => void): Promise<Backtest> {
    if (running.size >= MAX_BACKTESTS)
      throw new GatehouseError('conflict', `${MAX_BACKTESTS} backtests are running. Wait for one, or cancel it.`);
    const signal = AbortSignal.any([untilClosed(c.env.outgoing), stopped.signal]);
    const done = backtest(parts, request, signal, onProgress).finally(() => running.delete(done));
    running.add(done);
    return done;
  }

  const routes = new Hono<Env>();
  routes.post('/backtest', async (c) => c.json(await run(c, await bodyOf(c, backtestSchema), () => {})));
  routes.post('/backtest/events', async (c) => {
    const request = await bodyOf(c, backtestSchema);
    checkFilter(request.filter ?? '');
    return streamJob<Progress, Backtest>(c.env.outgoing, (onProgress) => run(c, request, onProgress));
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

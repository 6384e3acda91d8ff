import { GatehouseError } from '../contract/errors.ts';
import { parseFilter, parseSince } from '../contract/filter.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import type { Backtest, BacktestRequest, Progress } from '../contract/rehearsal.ts';
import { withRoomyHeaps } from '../home/heap.ts';
import type { Parts } from '../operations/parts.ts';
import { arm } from '../policy/changes.ts';
import { replay } from './replay.ts';
import type { Replayed } from './replayed.ts';
import { contenderFor, type Contender } from './subjects.ts';
import { FORECAST_MS, Survey } from './survey.ts';

/** Replays what matches the filter. It signs nothing, records nothing, and shares nothing with live traffic. */
export async function backtest(
  parts: Parts,
  request: BacktestRequest,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Backtest> {
  const { home, keeper, recorder, forecaster, eraser } = parts;
  const { filter = '', against, ...subject } = request;
  const policy = keeper.verifiedPolicy();
  const survey = surveyFrom(request, parts);
  const mark = forecaster.mark();
  const seqs = await recorder.query('seqs', `-agent:${PROTECTION_TEST_AGENT} ${filter}`, 0);

  let done = 0;
  const onReplayed = (replayed: Replayed[]): void => {
    survey?.add(replayed);
    onProgress({ done: (done += replayed.length), total: seqs.length });
  };
  const contenders = [subject, ...(against ? [against] : [])].map(
    (each) =>
      (scratch: string): Promise<Contender> =>
        contenderFor(parts, policy, each, scratch),
  );
  onReplayed([]);
  const outdated = new AbortController();
  const ended = AbortSignal.any([signal, outdated.signal]);
  const replaying = withRoomyHeaps(() => replay({ home, contenders, seqs, signal: ended, onReplayed, hurry: true }));
  // Its reasons may quote what was erased, and its plugins may have written that to their folders.
  const unwatch = eraser.watch(async (erased) => {
    if (!seqs.some((seq) => erased.has(seq))) return;
    outdated.abort(
      new GatehouseError('conflict', 'Some of this traffic was erased meanwhile. Run the backtest again.'),
    );
    await replaying;
  });
  const result = await replaying.finally(unwatch);
  outdated.signal.throwIfAborted();
  if (survey) forecaster.offer(Object.assign(survey, { finished: mark }));
  return result;
}

/** A backtest of pinned plugins as they stand, over all of the forecast's days, serves as the forecast. */
function surveyFrom(
  { plugin, settings, guardrails, filter = '' }: BacktestRequest,
  { keeper }: Parts,
): Survey | undefined {
  const now = Date.now();
  const isWhole = parseFilter(filter).every(
    ({ field, value, negated }) => field === 'since' && !negated && parseSince(value, now) <= now - FORECAST_MS,
  );
  const plugins = keeper.policy.plugins.filter(({ alias }) => alias === (plugin ?? alias));
  if (!isWhole || settings || guardrails || plugins.length === 0) return undefined;
  return new Survey(arm({ ...keeper.policy, plugins }, {}).policy);
}

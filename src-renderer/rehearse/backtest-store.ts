import { create } from 'zustand';
import { messageOf } from '../../src-main/contract/errors.ts';
import { FORECAST_DAYS, type Backtest, type Progress, type Subject } from '../../src-main/contract/rehearsal.ts';
import { client } from '../service/client.ts';

interface Form {
  subject: Subject;
  against: Subject | undefined;
  filter: string;
}

type Run =
  | { state: 'running'; progress: Progress | undefined; abort: AbortController }
  | { state: 'done'; result: Backtest; filter: string; at: string }
  | { state: 'failed'; problem: string }
  | { state: 'cancelled' };

const AS_FORECAST: Form = { subject: {}, against: undefined, filter: `since:${FORECAST_DAYS}d` };

/** Outside the page, so that a look at an exchange loses neither the result nor a run. */
export const useBacktest = create<Form & { run: Run | null }>(() => ({ ...AS_FORECAST, run: null }));

export function startBacktest(): void {
  cancelBacktest();
  const { subject, against, filter } = useBacktest.getState();
  const abort = new AbortController();
  const show = (run: Run): void => {
    if (!abort.signal.aborted) useBacktest.setState({ run });
  };
  const onProgress = (progress?: Progress): void => show({ state: 'running', progress, abort });
  onProgress();
  client.rehearsal.backtest({ ...subject, against, filter }, { onProgress, signal: abort.signal }).then(
    (result) => show({ state: 'done', result, filter, at: new Date().toISOString() }),
    (error: unknown) => show({ state: 'failed', problem: messageOf(error) }),
  );
}

export function cancelBacktest(): void {
  const { run } = useBacktest.getState();
  if (run?.state !== 'running') return;
  run.abort.abort();
  useBacktest.setState({ run: { state: 'cancelled' } });
}

/** Its reasons may quote what has been erased since. */
export function dropBacktestResult(): void {
  if (useBacktest.getState().run?.state === 'done') useBacktest.setState({ run: null });
}

export function explainForecast(): void {
  useBacktest.setState(AS_FORECAST);
  startBacktest();
}

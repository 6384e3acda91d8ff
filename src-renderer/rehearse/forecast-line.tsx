import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { goTo } from '../shell/navigation.ts';
import { explainForecast } from './backtest-store.ts';
import { useForecast } from './use-forecast.ts';
import './forecast.css';

/** What a click on Enforce would have stopped. It leads to the backtest that shows which exchanges. */
export function ForecastLine({ status }: { status: Status }): ReactNode {
  const forecast = useForecast(status);
  if (!forecast) return null;
  const { line, result, progress, problem } = forecast;
  const share = !result && progress && progress.total > 0 && Math.floor((100 * progress.done) / progress.total);
  const isNews = problem !== null || (result !== null && result.wouldStop + result.unjudged > 0);
  return (
    <button
      className="forecast clip"
      data-tone={isNews ? 'warning' : 'quiet'}
      title={problem ?? line}
      onClick={() => {
        explainForecast();
        goTo('Rehearse');
      }}
    >
      {line}
      {typeof share === 'number' && ` (${share}%)`}
    </button>
  );
}

import type { ReactNode } from 'react';
import type { PluginList } from '../../src-main/contract/api.ts';
import type { Progress } from '../../src-main/contract/rehearsal.ts';
import { cancelBacktest, startBacktest, useBacktest } from './backtest-store.ts';
import { SubjectPicker } from './subject-picker.tsx';

export function BacktestForm({ plugins }: { plugins: PluginList }): ReactNode {
  const { subject, against, filter, run } = useBacktest();
  const { setState } = useBacktest;
  const running = run?.state === 'running';
  const ready = plugins.pinned.length > 0 || [subject, against ?? subject].every(({ plugin }) => plugin !== undefined);

  return (
    <div className="card backtest-form">
      <SubjectPicker
        name={against ? 'A' : 'Plugin'}
        plugins={plugins}
        subject={subject}
        onChange={(changed) => setState({ subject: changed })}
      >
        {!against && (
          <button className="link" onClick={() => setState({ against: subject })}>
            Compare…
          </button>
        )}
      </SubjectPicker>
      {against && (
        <SubjectPicker
          name="B"
          plugins={plugins}
          subject={against}
          onChange={(changed) => setState({ against: changed })}
        >
          <button className="link" onClick={() => setState({ against: undefined })}>
            Remove
          </button>
        </SubjectPicker>
      )}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (running) cancelBacktest();
          else startBacktest();
        }}
      >
        <label htmlFor="backtest-filter">Traffic</label>
        <input
          id="backtest-filter"
          className="grow mono"
          placeholder="The whole record, or a filter such as since:7d agent:claude"
          spellCheck={false}
          disabled={running}
          value={filter}
          onChange={({ target }) => setState({ filter: target.value })}
        />
        <button className={running ? 'button' : 'button primary'} disabled={!running && !ready}>
          {running ? 'Cancel' : 'Run backtest'}
        </button>
      </form>
      {running && <Running progress={run.progress} />}
      {run?.state === 'cancelled' && (
        <p className="muted" role="status">
          Cancelled. There is no result.
        </p>
      )}
    </div>
  );
}

function Running({ progress }: { progress: Progress | undefined }): ReactNode {
  return (
    <div className="row">
      <progress className="grow" aria-label="Backtest" value={progress?.done ?? 0} max={progress?.total || 1} />
      <span className="muted figures">
        {progress ? `${progress.done.toLocaleString()} of ${progress.total.toLocaleString()}` : 'Starting…'}
      </span>
    </div>
  );
}

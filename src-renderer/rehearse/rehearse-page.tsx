import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { BacktestForm } from './backtest-form.tsx';
import { BacktestResult } from './backtest-result.tsx';
import { useBacktest } from './backtest-store.ts';
import { Protection } from './protection.tsx';
import './rehearse.css';

export function RehearsePage({ status }: { status: Status }): ReactNode {
  const { value: plugins, problem } = useFetched(client.plugins, status.act);
  const run = useBacktest((state) => state.run);
  if (!plugins) return <Problem>{problem}</Problem>;

  return (
    <div className="page stack rehearse">
      <Section
        title="Backtest"
        about="Replays the record through a plugin, and shows what it would have stopped. It arms and changes nothing."
      >
        <BacktestForm plugins={plugins} />
        {run?.state === 'failed' && <Problem>{run.problem}</Problem>}
        {run?.state === 'done' && <BacktestResult key={run.at} {...run} />}
      </Section>
      <Protection status={status} />
    </div>
  );
}

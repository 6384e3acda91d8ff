import { useCallback, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { Usage } from '../../src-main/contract/exchange.ts';
import { promptTokens, type SessionTokenReport } from '../../src-main/contract/insight.ts';
import { useSessionNews } from '../exchange/use-session-news.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';
import { Total } from '../ui/total.tsx';
import { CacheMisses } from './cache-misses.tsx';
import { ContextFill } from './context-fill.tsx';
import { formatCount, formatDollars, formatShare } from './figures.ts';
import { RateLimits } from './rate-limits.tsx';
import { TokenChart } from './token-chart.tsx';
import './tokens.css';

/** Where a session's tokens went. It brings no padding and does not scroll. */
export function SessionTokens({ session }: { session: string }): ReactNode {
  return <Report key={session} session={session} />;
}

function Report({ session }: { session: string }): ReactNode {
  const load = useCallback(() => client.insight.tokens(session), [session]);
  const { value: report, problem } = useFetched(load, useSessionNews(session));
  return (
    <div className="tokens stack">
      <Problem>{problem}</Problem>
      {report?.calls.length === 0 && <p className="muted">No reply in this session has reported its tokens.</p>}
      {report && report.calls.length > 0 && (
        <>
          <Totals report={report} />
          <TokenChart calls={report.calls} />
          <CacheMisses calls={report.calls} />
        </>
      )}
      {report?.context && <ContextFill context={report.context} />}
      {report?.rateLimits && <RateLimits {...report.rateLimits} />}
    </div>
  );
}

function Totals({ report: { calls, cost } }: { report: SessionTokenReport }): ReactNode {
  const sum = (key: keyof Usage): number => calls.reduce((total, { usage }) => total + usage[key], 0);
  const read = promptTokens({
    input: sum('input'),
    cacheRead: sum('cacheRead'),
    cacheWrite: sum('cacheWrite'),
    output: 0,
  });
  return (
    <section className="stack" aria-label="Totals">
      <dl className="totals">
        <Total name="Tokens in" value={formatCount(read)} />
        <Total name="From cache" value={formatShare(sum('cacheRead') / Math.max(1, read))} />
        <Total name="Tokens out" value={formatCount(sum('output'))} />
        {cost && <Total name="Estimated cost" value={formatDollars(cost.dollars)} />}
      </dl>
      <p className="muted footnote">
        {plural(calls.length, 'call')}, with subagents and side calls.
        {cost && ' The estimate uses API list prices; a subscription is billed otherwise.'}
        {cost && cost.unpriced.length > 0 && ` It leaves out ${cost.unpriced.join(', ')}, with no known price.`}
      </p>
    </section>
  );
}

import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { countsOf, describeCounts } from '../../src-main/contract/rehearsal.ts';
import type { Backtest, Rehearsed, Stop } from '../../src-main/contract/rehearsal.ts';
import { STAGE_TEXTS } from '../plugins/stages.ts';
import { Badge } from '../ui/badge.tsx';
import { formatWhen } from '../ui/format.ts';
import { STANDING_STYLES } from '../ui/standing.tsx';
import { Breakdown } from './breakdown.tsx';
import { ExchangeLink, Listing } from './listing.tsx';

export function BacktestResult({ result, filter, at }: { result: Backtest; filter: string; at: string }): ReactNode {
  const { against, comparison, notJudged, notReplayable } = result;
  const sides = against ? [result, against] : [result];
  return (
    <div className="stack" role="region" aria-label="Result">
      <div className="sides">
        {sides.map((side, index) => (
          <Headline key={index} name={against && 'AB'[index]} side={side} result={result} />
        ))}
      </div>
      {against && comparison && (
        <>
          <p>
            Only A stops <strong>{comparison.onlyA.length.toLocaleString()}</strong>, only B{' '}
            <strong>{comparison.onlyB.length.toLocaleString()}</strong>, both{' '}
            <strong>{comparison.both.length.toLocaleString()}</strong>.
          </p>
          <Stops title="Only A" side={result} ids={comparison.onlyA} />
          <Stops title="Only B" side={against} ids={comparison.onlyB} />
          <Stops title="Both" side={result} ids={comparison.both} />
        </>
      )}
      <Breakdown sides={sides} />
      {!against && <Stops title="Would stop" side={result} ids={result.wouldStop} />}
      <Listing
        headings={['Not replayable', 'Why']}
        rows={notReplayable}
        cells={(id) => [<ExchangeLink key={id} id={id} />, 'Its content was erased, edited or lost']}
      />
      <p className="muted">
        Replayed {filter.trim() ? <code>{filter}</code> : 'the whole record'} at {formatWhen(at)}.
        {notJudged > 0 && ` Never judged, such as model lists and refused requests: ${notJudged.toLocaleString()}.`}
      </p>
    </div>
  );
}

function Headline({ name, side, result }: { name: string | undefined; side: Rehearsed; result: Backtest }): ReactNode {
  const isWhole = side.unjudged.length + result.notReplayable.length === 0;
  const tone = side.wouldStop.length > 0 ? 'warning' : isWhole ? 'quiet' : 'doubt';
  const [first, ...others] = describeCounts(countsOf(result, side)).split('; ');
  return (
    <div className="callout" data-tone={tone} role="status">
      <p className="muted">{name ? `${name}: ${side.label}` : side.label}</p>
      <h3>{first}</h3>
      {result.exchanges > 0 && <p>{[plural(side.violations, 'violation'), ...others].join(' · ')}</p>}
    </div>
  );
}

function Stops({ title, side, ids }: { title: string; side: Rehearsed; ids: string[] }): ReactNode {
  const wanted = new Set(ids);
  return (
    <Listing<Stop>
      headings={[title, 'Where', 'Why']}
      rows={side.stops.filter(({ id }) => wanted.has(id)).toReversed()}
      cells={({ id, at, agent, stage, decision, guardrail, reason, resent }) => [
        <>
          <ExchangeLink id={id} />
          <small>{formatWhen(at)}</small>
        </>,
        <>
          {agent}
          <small>{STAGE_TEXTS.find(([each]) => each === stage)?.[1]}</small>
        </>,
        <>
          {guardrail} {resent && <span className="muted">· resent</span>}
          {decision === 'error' && <Badge {...STANDING_STYLES.unjudged}>unjudged</Badge>}
          <small className="prose">{reason}</small>
        </>,
      ]}
    />
  );
}

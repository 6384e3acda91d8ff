import { memo, type ReactNode } from 'react';
import { select } from '../shell/navigation.ts';
import { formatDateTime, formatDuration, formatPlace, formatTokens, formatUsage, formatWhen } from '../ui/format.ts';
import { OutcomeLabel, StandingBadge } from '../ui/standing.tsx';
import { repoName } from '../sessions/names.ts';
import { Headline } from './headline.tsx';
import type { Line } from './lines.ts';
import './feed-row.css';

export const ROW_HEIGHT = 30;

interface Column {
  name: string;
  title: string;
  cell: (line: Line) => ReactNode;
  hint?: (exchange: Line['exchange']) => string | null;
}

const COLUMNS: Column[] = [
  {
    name: 'time',
    title: 'Time',
    cell: ({ exchange }) => formatWhen(exchange.at),
    hint: ({ at }) => formatDateTime(at),
  },
  {
    name: 'agent',
    title: 'Agent',
    cell: ({ exchange: { agent, repo } }) => (
      <>
        {agent}
        {repo !== null && <span className="feed-repo">{` · ${repoName(repo)}`}</span>}
      </>
    ),
    hint: formatPlace,
  },
  { name: 'headline', title: 'What happened', cell: (line) => <Headline {...line} /> },
  { name: 'model', title: 'Model', cell: ({ exchange }) => exchange.model, hint: ({ model }) => model },
  {
    name: 'tokens',
    title: 'Tokens',
    cell: ({ exchange: { usage } }) => usage && formatTokens(usage),
    hint: ({ usage }) => usage && formatUsage(usage),
  },
  {
    name: 'duration',
    title: 'Took',
    cell: ({ exchange: { durationMs } }) => durationMs !== null && formatDuration(durationMs),
  },
  { name: 'outcome', title: 'Outcome', cell: ({ exchange }) => <OutcomeLabel exchange={exchange} /> },
  { name: 'standing', title: 'Verdict', cell: ({ exchange }) => <StandingBadge {...exchange} /> },
];

export function rowElementId(exchange: string): string {
  return `exchange-${exchange}`;
}

export const FeedHeading = memo(function FeedHeading(): ReactNode {
  return (
    <div className="feed-row feed-heading" role="row" aria-rowindex={1} style={{ height: ROW_HEIGHT }}>
      {COLUMNS.map(({ name, title }) => (
        <span key={name} role="columnheader" data-column={name}>
          {title}
        </span>
      ))}
    </div>
  );
});

export function FeedRow({ line, index, selected }: { line: Line; index: number; selected: boolean }): ReactNode {
  const { id, standing, questions } = line.exchange;
  return (
    <div
      id={rowElementId(id)}
      className="feed-row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      data-standing={standing}
      data-asked={questions && true}
      style={{ height: ROW_HEIGHT, translate: `0 ${index * ROW_HEIGHT}px` }}
      onClick={() => select(id)}
    >
      <Cells {...line} />
    </div>
  );
}

/** Each new row moves all the others. Only their place is then worked out again, and a hint only under the pointer. */
const Cells = memo(function Cells(line: Line): ReactNode {
  return COLUMNS.map(({ name, cell, hint }) => (
    <span
      key={name}
      role="gridcell"
      data-column={name}
      onPointerEnter={hint && (({ currentTarget }) => (currentTarget.title = hint(line.exchange) ?? ''))}
    >
      {cell(line)}
    </span>
  ));
});

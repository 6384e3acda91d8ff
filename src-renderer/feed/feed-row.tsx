import { memo, type ReactNode } from 'react';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { select } from '../shell/navigation.ts';
import { formatDateTime, formatDuration, formatPlace, formatTokens, formatUsage, formatWhen } from '../ui/format.ts';
import { OutcomeLabel, StandingBadge } from '../ui/standing.tsx';
import { Headline } from './headline.tsx';

export const ROW_HEIGHT = 30;

interface Column {
  name: string;
  title: string;
  cell: (exchange: ExchangeSummary) => ReactNode;
  hint?: (exchange: ExchangeSummary) => string | null;
}

const COLUMNS: Column[] = [
  { name: 'time', title: 'Time', cell: ({ at }) => formatWhen(at), hint: ({ at }) => formatDateTime(at) },
  { name: 'agent', title: 'Agent', cell: ({ agent }) => agent, hint: formatPlace },
  {
    name: 'headline',
    title: 'What happened',
    cell: (exchange) => <Headline exchange={exchange} />,
    hint: ({ headline }) => headline,
  },
  { name: 'model', title: 'Model', cell: ({ model }) => model, hint: ({ model }) => model },
  {
    name: 'tokens',
    title: 'Tokens',
    cell: ({ usage }) => usage && formatTokens(usage),
    hint: ({ usage }) => usage && formatUsage(usage),
  },
  { name: 'duration', title: 'Took', cell: ({ durationMs }) => durationMs !== null && formatDuration(durationMs) },
  { name: 'outcome', title: 'Outcome', cell: (exchange) => <OutcomeLabel exchange={exchange} /> },
  { name: 'standing', title: 'Verdict', cell: ({ standing }) => <StandingBadge standing={standing} /> },
];

export function rowElementId(exchange: string): string {
  return `exchange-${exchange}`;
}

export function FeedHeading(): ReactNode {
  return (
    <div className="feed-row feed-heading" role="row" aria-rowindex={1} style={{ height: ROW_HEIGHT }}>
      {COLUMNS.map(({ name, title }) => (
        <span key={name} role="columnheader" data-column={name}>
          {title}
        </span>
      ))}
    </div>
  );
}

interface Props {
  exchange: ExchangeSummary;
  index: number;
  selected: boolean;
}

export const FeedRow = memo(function FeedRow({ exchange, index, selected }: Props): ReactNode {
  return (
    <div
      id={rowElementId(exchange.id)}
      className="feed-row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={selected}
      style={{ height: ROW_HEIGHT, top: index * ROW_HEIGHT }}
      onClick={() => select(exchange.id)}
    >
      {COLUMNS.map(({ name, cell, hint }) => (
        <span key={name} className="clip" role="gridcell" data-column={name} title={hint?.(exchange) ?? undefined}>
          {cell(exchange)}
        </span>
      ))}
    </div>
  );
});

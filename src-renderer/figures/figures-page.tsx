import { ChartColumn, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { formatFraction, formatRate, type Figures } from '../../src-main/contract/figures.ts';
import { fieldText } from '../ui/modal.tsx';
import { Placeholder } from '../ui/placeholder.tsx';
import { Problem } from '../ui/problem.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { Total } from '../ui/total.tsx';
import { AgentTimelines } from './agent-timelines.tsx';
import { Confidence } from './confidence.tsx';
import { FeedLink } from './feed-link.tsx';
import { filterWith, RANGES, useFigures, useNarrowing } from './figures-store.ts';
import { GuardrailTable, PluginTable } from './tables.tsx';
import './figures.css';

export function FiguresPage(): ReactNode {
  const { range, typed } = useNarrowing();
  const filter = filterWith();
  const { figures, problem, filter: answered } = useFigures(filter);
  const counting = answered !== filter;

  return (
    <div className="page stack figures">
      <div className="stack">
        <div className="row">
          <form
            className="filter"
            role="search"
            onSubmit={(event) => {
              event.preventDefault();
              useNarrowing.setState({ typed: fieldText(new FormData(event.currentTarget), 'filter').trim() });
            }}
          >
            <Search />
            <input
              name="filter"
              type="search"
              aria-label="Filter"
              aria-invalid={problem !== undefined}
              placeholder="Filter by agent:, repo:, model:… and press Enter"
              spellCheck={false}
              defaultValue={typed}
              onChange={(event) => event.target.value === '' && useNarrowing.setState({ typed: '' })}
            />
          </form>
          <Segmented
            label="Time range"
            options={RANGES}
            value={range}
            onChoose={async (chosen) => useNarrowing.setState({ range: chosen })}
          />
        </div>
        <Problem>{problem}</Problem>
        {figures && figures.exchanges > 0 && <Totals figures={figures} />}
        <p className="muted footnote" role="status">
          {counting ? 'Counting…' : figures && figures.exchanges > 0 && <About exchanges={figures.exchanges} />}
        </p>
      </div>
      {figures && <Details figures={figures} />}
    </div>
  );
}

function About({ exchanges }: { exchanges: number }): ReactNode {
  return (
    <>
      From <FeedLink terms={[]}>{plural(exchanges, 'exchange')}</FeedLink>. A violation is one guardrail’s objection to
      one item of a session. It counts once, however often it is resent.
    </>
  );
}

function Totals({ figures }: { figures: Figures }): ReactNode {
  const { violations, stopped, blockRate, falsePositiveRate, unjudgedShare } = figures;
  return (
    <dl className="totals">
      <Total name="Violations" value={violations.toLocaleString()} detail={`${stopped.toLocaleString()} stopped`} />
      <Total
        name="Block rate"
        value={formatRate(blockRate)}
        detail={
          <>
            <FeedLink terms={['verdict:block']}>{formatFraction(blockRate)}</FeedLink> exchanges put before a plugin
          </>
        }
      />
      <Total
        name="False positives"
        value={formatRate(falsePositiveRate)}
        detail={`${formatFraction(falsePositiveRate)} violations are marked`}
      />
      <Total
        name="Unjudged"
        value={formatRate(unjudgedShare)}
        detail={
          <>
            <FeedLink terms={['verdict:unjudged']}>{formatFraction(unjudgedShare)}</FeedLink> exchanges put before a
            plugin
          </>
        }
      />
    </dl>
  );
}

function Details({ figures }: { figures: Figures }): ReactNode {
  if (figures.exchanges === 0) {
    return (
      <Placeholder icon={ChartColumn} title="Nothing to count">
        <p>No recorded exchange is in this range and filter.</p>
      </Placeholder>
    );
  }
  if (figures.plugins.length === 0) {
    return (
      <Placeholder icon={ChartColumn} title="No plugin has judged these">
        <p>Pin one on the Plugins page. It only observes at first, and its figures appear here.</p>
      </Placeholder>
    );
  }
  return (
    <>
      {figures.violations > 0 && (
        <>
          <GuardrailTable guardrails={figures.guardrails} />
          <AgentTimelines timeline={figures.timeline} />
          <Confidence {...figures.confidence} />
        </>
      )}
      <PluginTable plugins={figures.plugins} />
    </>
  );
}

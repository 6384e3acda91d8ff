import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { Timeline } from '../../src-main/contract/figures.ts';
import { writeTerm } from '../../src-main/contract/filter.ts';
import { BarChart, type Bar } from '../ui/bar-chart.tsx';
import { Section } from '../ui/section.tsx';
import { FeedLink } from './feed-link.tsx';
import { showInFeed } from './figures-store.ts';

const MOST_AGENTS = 12;

const day = { month: 'short', day: 'numeric' } as const;
const FORMATS: Record<Timeline['unit'], Intl.DateTimeFormat> = {
  hour: new Intl.DateTimeFormat(undefined, { ...day, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }),
  day: new Intl.DateTimeFormat(undefined, day),
  week: new Intl.DateTimeFormat(undefined, { ...day, year: 'numeric' }),
};

/** A small chart for each agent, all on one scale. */
export function AgentTimelines({ timeline: { unit, edges, agents } }: { timeline: Timeline }): ReactNode {
  const shown = agents.slice(0, MOST_AGENTS);
  const top = Math.max(1, ...shown.flatMap(({ counts }) => counts));
  const starts = edges.slice(0, -1).map((edge) => FORMATS[unit].format(new Date(edge)));
  const ticks = [starts[0] ?? '', starts.at(-1) ?? ''];

  return (
    <Section title="Violations per agent" about={`By ${unit}, each when it was first seen. A bar opens the feed.`}>
      <ul className="card timelines">
        {shown.map(({ agent, violations, counts }) => {
          const terms = [writeTerm('agent', agent), 'verdict:block'];
          const bars = counts.map((count, period): Bar => ({
            parts: [['violations', count]],
            text: `${starts[period]}: ${plural(count, 'violation')}`,
            open:
              count > 0
                ? (): void => showInFeed(...terms, `since:${edges[period]}`, `-since:${edges[period + 1]}`)
                : undefined,
          }));
          return (
            <li key={agent}>
              <BarChart label={`Violations of ${agent}`} bars={bars} top={top} topLabel={String(top)} ticks={ticks}>
                {(pointed) => (
                  <div>
                    <FeedLink terms={terms}>{agent}</FeedLink>
                    <p className="muted footnote">
                      {pointed === null ? plural(violations, 'violation') : bars[pointed]?.text}
                    </p>
                  </div>
                )}
              </BarChart>
            </li>
          );
        })}
      </ul>
      {agents.length > shown.length && (
        <p className="muted footnote">
          And {plural(agents.length - shown.length, 'agent')} with fewer. Filter by <code>agent:</code> to see one.
        </p>
      )}
    </Section>
  );
}

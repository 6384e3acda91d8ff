import type { ReactNode } from 'react';
import {
  formatFraction,
  formatRate,
  guardrailName,
  type GuardrailFigures,
  type PluginFigures,
  type Rate,
} from '../../src-main/contract/figures.ts';
import { writeTerm } from '../../src-main/contract/filter.ts';
import { formatDuration } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { FeedLink } from './feed-link.tsx';

const shareOf = ({ count, of }: Rate): number => count / Math.max(1, of);

export function GuardrailTable({ guardrails }: { guardrails: GuardrailFigures[] }): ReactNode {
  const top = Math.max(...guardrails.map(({ blockRate }) => shareOf(blockRate)));
  return (
    <Section
      title="Guardrails"
      about="The block rate is the share of the exchanges judged by its plugin that brought a new violation."
    >
      <Table heads={['Guardrail', 'Violations', 'Stopped', 'Block rate', 'Marked false']}>
        {guardrails.map((each) => {
          const name = guardrailName(each);
          return (
            <tr key={name}>
              <th scope="row">
                <FeedLink terms={[each.guardrail === null ? 'verdict:block' : writeTerm('guardrail', name)]}>
                  {name}
                </FeedLink>
              </th>
              <td>{each.violations.toLocaleString()}</td>
              <td>{each.stopped.toLocaleString()}</td>
              <RateCell rate={each.blockRate}>
                <span className="rate-bar">
                  <span data-series="violations" style={{ width: `${(100 * shareOf(each.blockRate)) / top}%` }} />
                </span>
              </RateCell>
              <RateCell rate={each.falsePositiveRate} />
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}

export function PluginTable({ plugins }: { plugins: PluginFigures[] }): ReactNode {
  return (
    <Section title="Plugin latency" about="From asking to the verdict. Answers from memory and errors are not calls.">
      <Table heads={['Plugin', 'Calls', 'Median', '95th', '99th', 'Slowest', 'From memory', 'Errors']}>
        {plugins.map(({ plugin, calls, latencyMs, fromMemory, errors }) => (
          <tr key={plugin}>
            <th scope="row">{plugin}</th>
            <td>{calls.toLocaleString()}</td>
            {(['p50', 'p95', 'p99', 'max'] as const).map((key) => (
              <td key={key}>{latencyMs ? formatLatency(latencyMs[key]) : '–'}</td>
            ))}
            <td>{fromMemory.toLocaleString()}</td>
            <td>{errors > 0 ? <FeedLink terms={['verdict:error']}>{errors.toLocaleString()}</FeedLink> : 0}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function formatLatency(ms: number): string {
  return ms < 10 ? `${ms.toFixed(1)} ms` : formatDuration(ms);
}

function RateCell({ rate, children }: { rate: Rate; children?: ReactNode }): ReactNode {
  return (
    <td>
      <div className="row rate">
        {children}
        <div>
          {formatRate(rate)}
          <small>{formatFraction(rate)}</small>
        </div>
      </div>
    </td>
  );
}

function Table({ heads, children }: { heads: string[]; children: ReactNode }): ReactNode {
  return (
    <div className="card matrix">
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

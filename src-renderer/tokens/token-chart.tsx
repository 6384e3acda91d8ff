import { useMemo, type ReactNode } from 'react';
import { SIDE_CALL_LABELS } from '../../src-main/contract/exchange.ts';
import { promptTokens, type CallTokens } from '../../src-main/contract/insight.ts';
import { Section } from '../exchange/section.tsx';
import { select } from '../shell/navigation.ts';
import { BarChart, type Bar } from '../ui/bar-chart.tsx';
import { formatWhen } from '../ui/format.ts';
import { formatCount } from './figures.ts';
import './chart.css';

const MOST_BARS = 80;
const SERIES = [
  ['cacheRead', 'Cache read'],
  ['cacheWrite', 'Cache write'],
  ['input', 'Uncached'],
  ['output', 'Output'],
] as const;

const sizeOf = ({ usage }: CallTokens): number => promptTokens(usage) + usage.output;

/** A bar for each call, oldest first. The legend reads out the one that is pointed at, or else the newest. */
export function TokenChart({ calls }: { calls: CallTokens[] }): ReactNode {
  const callsPerBar = Math.ceil(calls.length / MOST_BARS);
  const shown = useMemo(() => thinned(calls, callsPerBar), [calls, callsPerBar]);
  const bars = useMemo(() => shown.map(barOf), [shown]);
  const top = Math.max(1, ...shown.map(sizeOf));
  const [first, newest] = [calls[0], calls.at(-1)];
  if (!first || !newest) return null;

  const legend = (current: CallTokens): ReactNode => (
    <>
      <p className="muted footnote clip">
        <strong>{current === newest ? 'Newest call' : 'This call'}</strong> · {describe(current)}
      </p>
      <ul className="legend">
        {SERIES.map(([key, name]) => (
          <li key={key}>
            <span className="muted">
              <i data-series={key} /> {name}
            </span>
            {current.usage[key].toLocaleString()}
          </li>
        ))}
      </ul>
    </>
  );
  return (
    <Section title="Tokens per call" note={callsPerBar > 1 && `one call in ${callsPerBar}: a miss, else the largest`}>
      <BarChart
        label="Call"
        bars={bars}
        top={top}
        topLabel={formatCount(top)}
        ticks={[formatWhen(first.at), formatWhen(newest.at)]}
      >
        {(pointed) => legend(shown.at(pointed ?? -1) ?? newest)}
      </BarChart>
    </Section>
  );
}

function barOf(call: CallTokens): Bar {
  return {
    parts: SERIES.map(([key]) => [key, call.usage[key]]),
    text: `${describe(call)}: ${SERIES.map(([key, name]) => `${name} ${call.usage[key]}`).join(', ')}`,
    flagged: Boolean(call.miss),
    open: () => select(call.id),
  };
}

function thinned(calls: CallTokens[], callsPerBar: number): CallTokens[] {
  const groups = Map.groupBy(calls, (_, index) => Math.floor(index / callsPerBar));
  const weightier = (a: CallTokens, b: CallTokens): CallTokens =>
    ((b.miss?.tokens ?? 0) - (a.miss?.tokens ?? 0) || sizeOf(b) - sizeOf(a)) > 0 ? b : a;
  return [...groups.values()].map((group) => group.reduce(weightier));
}

function describe({ at, model, subagent, sideCall, miss }: CallTokens): string {
  const role = sideCall ? SIDE_CALL_LABELS[sideCall] : subagent && 'subagent';
  return [formatWhen(at), model, role, miss && 'cache miss'].filter(Boolean).join(' · ');
}

import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { SIDE_CALL_LABELS } from '../../src-main/contract/exchange.ts';
import { promptTokens, type CallTokens } from '../../src-main/contract/insight.ts';
import { Section } from '../exchange/section.tsx';
import { select } from '../shell/navigation.ts';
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
  const bars = useMemo(() => thinned(calls, callsPerBar), [calls, callsPerBar]);
  const [pointed, setPointed] = useState<number | null>(null);
  const position = Math.min(pointed ?? Infinity, bars.length - 1);
  const current = bars[position];
  const top = Math.max(1, ...bars.map(sizeOf));
  if (!current) return null;

  const steer = (event: KeyboardEvent): void => {
    const next = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: bars.length - 1 }[event.key];
    if (next !== undefined) setPointed(Math.max(0, next));
    else if (event.key === 'Enter') select(current.id);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const figures = SERIES.map(([key, name]) => `${name} ${current.usage[key]}`).join(', ');
  return (
    <Section title="Tokens per call" note={callsPerBar > 1 && `one call in ${callsPerBar}: a miss, else the largest`}>
      <div className="chart">
        <span className="muted">{formatCount(top)}</span>
        <div
          className="bars"
          role="slider"
          tabIndex={0}
          aria-label="Call"
          aria-valuemin={1}
          aria-valuemax={bars.length}
          aria-valuenow={position + 1}
          aria-valuetext={`${describe(current)}: ${figures}`}
          onKeyDown={steer}
          onPointerLeave={() => setPointed(null)}
        >
          {bars.map((call, index) => (
            <div
              key={call.id}
              data-pointed={(pointed !== null && index === position) || undefined}
              data-miss={call.miss ? '' : undefined}
              onPointerEnter={() => setPointed(index)}
              onClick={() => select(call.id)}
            >
              {SERIES.map(([key]) => (
                <span key={key} data-series={key} style={{ height: `${(100 * call.usage[key]) / top}%` }} />
              ))}
            </div>
          ))}
        </div>
        <div className="row muted">
          <span className="grow">{formatWhen(calls[0]?.at ?? current.at)}</span>
          <span>{formatWhen(calls.at(-1)?.at ?? current.at)}</span>
        </div>
      </div>
      <p className="muted footnote clip">
        <strong>{current === calls.at(-1) ? 'Newest call' : 'This call'}</strong> · {describe(current)}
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
    </Section>
  );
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

import { useState, type KeyboardEvent, type ReactNode } from 'react';
import './bar-chart.css';

export interface Bar {
  /** Stacked from the bottom. Each is styled by its `data-series`. */
  parts: [series: string, value: number][];
  /** All that it shows, in words. */
  text: string;
  flagged?: boolean;
  open?: (() => void) | undefined;
}

interface Props {
  label: string;
  bars: Bar[];
  top: number;
  topLabel: string;
  /** Spread evenly under the bars, from edge to edge. */
  ticks: string[];
  /** Reads out the bar that is pointed at. */
  children: (pointed: number | null) => ReactNode;
}

/** To a keyboard or a screen reader it is a slider over its bars, and Enter opens one. */
export function BarChart({ label, bars, top, topLabel, ticks, children }: Props): ReactNode {
  const [pointed, setPointed] = useState<number | null>(null);
  const position = Math.min(pointed ?? Infinity, bars.length - 1);

  const steer = (event: KeyboardEvent): void => {
    const next = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: bars.length - 1 }[event.key];
    if (next !== undefined) setPointed(Math.max(0, next));
    else if (event.key === 'Enter') bars[position]?.open?.();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <>
      <div className="chart">
        <span className="muted">{topLabel}</span>
        <div
          className="bars"
          role="slider"
          tabIndex={0}
          aria-label={label}
          aria-valuemin={1}
          aria-valuemax={bars.length}
          aria-valuenow={position + 1}
          aria-valuetext={bars[position]?.text}
          onKeyDown={steer}
          onPointerLeave={() => setPointed(null)}
          onBlur={() => setPointed(null)}
        >
          {bars.map(({ parts, flagged, open }, index) => (
            <div
              key={index}
              data-pointed={(pointed !== null && index === position) || undefined}
              data-flagged={flagged || undefined}
              data-opens={open && ''}
              onPointerEnter={() => setPointed(index)}
              onClick={open}
            >
              {parts.map(([series, value]) => (
                <span key={series} data-series={series} style={{ height: `${(100 * value) / top}%` }} />
              ))}
            </div>
          ))}
        </div>
        <div className="row muted">
          {ticks.map((tick, index) => (
            <span key={index}>{tick}</span>
          ))}
        </div>
      </div>
      {children(pointed === null ? null : position)}
    </>
  );
}

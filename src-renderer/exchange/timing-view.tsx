import type { ReactNode } from 'react';
import type { ExchangeView } from '../../src-main/contract/insight.ts';
import { formatDuration } from '../ui/format.ts';
import { Section } from './section.tsx';

interface Phase {
  name: string;
  from: number | undefined;
  to: number | undefined;
  /** Gatehouse made the agent wait. */
  ours?: boolean;
}

/** Where an exchange's time went, as a waterfall. */
export function TimingView({ exchange }: { exchange: ExchangeView }): ReactNode {
  const { timing, durationMs, verdicts } = exchange;
  if (timing === null || durationMs === null) return null;
  const { received, forwarded, firstByte, lastByte } = timing;
  const armed = (stage: string): boolean => verdicts.some((each) => each.stage === stage && each.mode === 'enforce');
  const held = exchange.additions.includes('identity_encoding') && armed('model.response');
  const phases: Phase[] = [
    { name: 'Request from the agent', from: 0, to: received },
    {
      name: 'Waiting for judges',
      from: armed('model.request') ? received : undefined,
      to: forwarded ?? durationMs,
      ours: true,
    },
    { name: 'Waiting for first byte', from: forwarded, to: firstByte ?? durationMs },
    { name: 'Reply streaming', from: firstByte, to: lastByte },
    { name: 'Reply held for judges', from: held ? lastByte : undefined, to: durationMs, ours: true },
  ];
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, durationMs)}%`;

  return (
    <Section title="Timing" note={formatDuration(durationMs)}>
      <ul className="waterfall">
        {phases.map(
          ({ name, from, to, ours }) =>
            from !== undefined &&
            to !== undefined && (
              <li key={name}>
                <span>{name}</span>
                <span className="track">
                  <span data-ours={ours} style={{ left: share(from), width: share(to - from) }} />
                </span>
                <span>{formatDuration(Math.max(0, to - from))}</span>
              </li>
            ),
        )}
      </ul>
    </Section>
  );
}

import type { ReactNode } from 'react';
import type { SessionTokenReport } from '../../src-main/contract/insight.ts';
import { Section } from '../exchange/section.tsx';
import { formatWhen } from '../ui/format.ts';
import { formatCount, formatShare } from './figures.ts';
import { Meter } from './meter.tsx';

export function RateLimits({ at, limits }: NonNullable<SessionTokenReport['rateLimits']>): ReactNode {
  return (
    <Section title="Rate limits" note={`used as of ${formatWhen(at)}`}>
      <ul className="meters">
        {limits.map(({ name, used, remaining, resetsAt }, index) => (
          <Meter
            key={index}
            name={name.charAt(0).toUpperCase() + name.slice(1)}
            share={used}
            tone={used >= 0.95 ? 'danger' : used >= 0.8 ? 'warning' : undefined}
            value={formatShare(used)}
            detail={[
              remaining !== null && `${formatCount(remaining)} left`,
              resetsAt && `resets ${formatWhen(resetsAt)}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          />
        ))}
      </ul>
    </Section>
  );
}

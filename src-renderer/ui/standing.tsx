import { Ban, Check, CircleHelp, Ellipsis, Hand, Minus, OctagonX, TriangleAlert, UserCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { standingLabel, type ExchangeSummary, type Standing } from '../../src-main/contract/exchange.ts';
import { Badge, type BadgeStyle } from './badge.tsx';

export const STANDING_STYLES: Record<Standing, BadgeStyle> = {
  blocked: { icon: Ban, tone: 'danger', look: 'solid' },
  waiting: { icon: Hand, tone: 'warning' },
  allowed_once: { icon: UserCheck, tone: 'warning', look: 'dashed' },
  would_block: { icon: TriangleAlert, tone: 'warning', look: 'dashed' },
  unjudged: { icon: CircleHelp, tone: 'doubt', look: 'dashed' },
  judging: { icon: Ellipsis, tone: 'quiet' },
  allowed: { icon: Check, tone: 'good' },
  not_asked: { icon: Minus, tone: 'quiet' },
};

export function StandingBadge({ standing, questions }: Pick<ExchangeSummary, 'standing' | 'questions'>): ReactNode {
  return <Badge {...STANDING_STYLES[standing]}>{standingLabel({ standing, questions })}</Badge>;
}

/** Quiet for the usual outcome, so that the others stand out. */
export function OutcomeLabel({ exchange: { outcome, status } }: { exchange: ExchangeSummary }): ReactNode {
  if (outcome === 'stopped') {
    return (
      <span className="outcome" data-tone="danger">
        <OctagonX /> stopped
      </span>
    );
  }
  const providerRefused = outcome === 'forwarded' && status !== null && status >= 400;
  const troubled = providerRefused || outcome === 'failed' || outcome === 'interrupted';
  return (
    <span className="outcome" data-tone={troubled ? 'warning' : 'quiet'}>
      {providerRefused ? `HTTP ${status}` : outcome}
    </span>
  );
}

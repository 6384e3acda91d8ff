import { Ban, Check, CircleHelp, Ellipsis, Minus, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { STANDING_LABELS, type ExchangeSummary, type Standing } from '../../src-main/contract/exchange.ts';
import { Badge, type BadgeStyle } from './badge.tsx';

export const STANDING_STYLES: Record<Standing, BadgeStyle> = {
  blocked: { icon: Ban, tone: 'danger', look: 'solid' },
  would_block: { icon: TriangleAlert, tone: 'warning', look: 'dashed' },
  unjudged: { icon: CircleHelp, tone: 'doubt', look: 'dashed' },
  judging: { icon: Ellipsis, tone: 'quiet' },
  allowed: { icon: Check, tone: 'good' },
  not_asked: { icon: Minus, tone: 'quiet' },
};

export function StandingBadge({ standing }: { standing: Standing }): ReactNode {
  return <Badge {...STANDING_STYLES[standing]}>{STANDING_LABELS[standing]}</Badge>;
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

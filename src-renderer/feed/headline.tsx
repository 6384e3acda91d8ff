import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { SIDE_CALL_LABELS, type ExchangeSummary } from '../../src-main/contract/exchange.ts';

/** A subagent's work is set in under its parent's, and a side call steps back. */
export function Headline({ exchange: { headline, subagent, sideCall } }: { exchange: ExchangeSummary }): ReactNode {
  return (
    <span className={sideCall ? 'muted' : undefined}>
      {subagent && (
        <span className="feed-tag" data-nested={subagent.parent !== null}>
          <CornerDownRight />
          subagent
        </span>
      )}
      {sideCall && <span className="feed-tag">{SIDE_CALL_LABELS[sideCall]}</span>}
      {headline}
    </span>
  );
}

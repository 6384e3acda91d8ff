import type { ReactNode } from 'react';
import type { Finding } from '../../src-main/contract/exchange.ts';
import type { Evidence } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { formatSource, KIND_LABELS } from '../ui/format.ts';
import { RichText } from './text/rich-text.tsx';

interface Props {
  exchange: string;
  finding: Finding;
  evidence: Evidence | null | undefined;
  /** Not repeated if the finding says the same. */
  verdictReason: string;
  /** What can be done about it. */
  action: ReactNode;
}

export function FindingView({ exchange, finding, evidence, verdictReason, action }: Props): ReactNode {
  const { guardrail, confidence, reason } = finding;
  const { item, excerpt } = evidence ?? {};
  const facts = [
    item ? [KIND_LABELS[item.kind], formatSource(item)].filter(Boolean).join(' ') : `Item ${finding.item}`,
    excerpt?.argument,
    item?.turn !== undefined && `turn ${item.turn}`,
    guardrail !== undefined && `guardrail ${guardrail}`,
    confidence !== undefined && `${confidence}% confident`,
  ];
  return (
    <div className="finding">
      <p className="muted finding-note">{facts.filter(Boolean).join(' · ')}</p>
      {reason !== undefined && reason !== verdictReason && <p>{reason}</p>}
      {excerpt && (
        <div className="rich-text">
          <pre>
            {excerpt.before}
            <mark>{excerpt.match}</mark>
            {excerpt.after}
          </pre>
        </div>
      )}
      {item && !excerpt && (
        <RichText text={item.text} whole={item.cut ? () => client.insight.text(exchange, item) : undefined} />
      )}
      {action && <div className="row finding-note">{action}</div>}
    </div>
  );
}

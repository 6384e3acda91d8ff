import type { ReactNode } from 'react';
import { describeItem, objector, type Objection, type QuestionItem } from '../../src-main/contract/asking.ts';
import type { Evidence } from '../../src-main/contract/insight.ts';
import { Fold } from '../ui/fold.tsx';
import { LongText } from '../ui/long-text.tsx';

/** One item of a question: what is said against it, the span in question, and all of it. */
export function HeldItem({ item }: { item: QuestionItem }): ReactNode {
  const { objections, headline, text, cut } = item;
  const whole = (
    <>
      <LongText text={text} />
      {cut && <p className="problem">This is only its beginning.</p>}
    </>
  );
  return (
    <div className="held stack">
      {objections.length === 0 && (
        <p>
          <span className="muted">Released with it:</span> <bdi className="mono">{headline}</bdi>
        </p>
      )}
      {objections.map((objection, index) => (
        <Charge key={index} objection={objection} what={describeItem(item)} excerpt={objection.excerpt} />
      ))}
      {objections.length === 0 || objections.some(({ excerpt }) => excerpt) ? (
        <Fold title={item.kind === 'tool_call' ? 'The whole call' : 'All of it'}>{whole}</Fold>
      ) : (
        whole
      )}
    </div>
  );
}

interface ChargeProps {
  objection: Objection;
  /** The item, in words. */
  what: string;
  excerpt: Evidence['excerpt'] | undefined;
}

export function Charge({ objection, what, excerpt }: ChargeProps): ReactNode {
  const { reason, confidence } = objection;
  const facts = [what, excerpt?.argument, objector(objection), confidence !== undefined && `${confidence}% confident`];
  return (
    <>
      <p className="charge">
        <strong>
          <bdi>{reason || 'Blocked'}</bdi>
        </strong>
        <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
      </p>
      {excerpt && (
        <pre>
          {excerpt.before}
          <mark>{excerpt.match}</mark>
          {excerpt.after}
        </pre>
      )}
    </>
  );
}

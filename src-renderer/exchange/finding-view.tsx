import type { ReactNode } from 'react';
import type { Finding, Item } from '../../src-main/contract/exchange.ts';
import { formatSource, KIND_LABELS } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { offsetAfter, sliceWhole } from '../ui/text-offsets.ts';

const CONTEXT_CHARACTERS = 160;
const LONGEST_MATCH = 2000;

interface Props {
  finding: Finding;
  item: Item | undefined;
  /** Not repeated if the finding says the same. */
  verdictReason: string;
}

export function FindingView({ finding, item, verdictReason }: Props): ReactNode {
  const { guardrail, confidence, reason, span } = finding;
  const facts = [
    item ? [KIND_LABELS[item.kind], formatSource(item)].filter(Boolean).join(' ') : `Item ${finding.item}`,
    item?.turn !== undefined && `turn ${item.turn}`,
    guardrail !== undefined && `guardrail ${guardrail}`,
    confidence !== undefined && `${confidence}% confident`,
  ];
  return (
    <div className="finding">
      <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
      {reason !== undefined && reason !== verdictReason && <p>{reason}</p>}
      {item && (span ? <Excerpt text={item.text} span={span} /> : <LongText text={item.text} />)}
    </div>
  );
}

/** The match with a little on either side, however deep in a large text it lies. */
function Excerpt({ text, span: [from, to] }: { text: string; span: [number, number] }): ReactNode {
  const start = offsetAfter(text, from);
  const matchEnd = offsetAfter(text, to - from, start);
  const end = Math.min(matchEnd, start + LONGEST_MATCH);
  const shownEnd = end < matchEnd ? end : end + CONTEXT_CHARACTERS;
  return (
    <div className="long-text">
      <pre>
        {start > CONTEXT_CHARACTERS && '…'}
        {sliceWhole(text, start - CONTEXT_CHARACTERS, start)}
        <mark>{sliceWhole(text, start, end)}</mark>
        {sliceWhole(text, end, shownEnd)}
        {shownEnd < text.length && '…'}
      </pre>
    </div>
  );
}

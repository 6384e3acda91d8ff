import type { ReactNode } from 'react';
import { byteSize, plural } from '../../src-main/contract/amounts.ts';
import type { ItemKind } from '../../src-main/contract/exchange.ts';
import type { ContextShare, SessionTokenReport } from '../../src-main/contract/insight.ts';
import { Section } from '../exchange/section.tsx';
import { select } from '../shell/navigation.ts';
import { KIND_LABELS } from '../ui/format.ts';
import { formatCount, formatShare } from './figures.ts';
import { Meter } from './meter.tsx';

const MOST_ROWS = 8;
const NAMES: Partial<Record<ItemKind, string>> = {
  system: 'System prompt',
  tool_definition: 'Tool definitions',
  tool_call: 'Tool calls',
  user_message: 'User messages',
  assistant_message: 'Assistant messages',
};

export function ContextFill({ context }: { context: NonNullable<SessionTokenReport['context']> }): ReactNode {
  const { exchange, tokens, window, shares } = context;
  const bytesOf = (some: ContextShare[]): number => some.reduce((sum, { bytes }) => sum + bytes, 0);
  const texts = shares.filter(({ bytes }) => bytes > 0);
  const rows = texts.slice(0, MOST_ROWS).map((share) => ({ name: nameOf(share), bytes: share.bytes }));
  if (texts.length > MOST_ROWS) rows.push({ name: 'Everything else', bytes: bytesOf(texts.slice(MOST_ROWS)) });
  const images = shares.find(({ kind }) => kind === 'image')?.items;
  const total = bytesOf(texts);
  const ofWindow = window === null ? '' : `, ${formatShare(tokens / window)} of ${formatCount(window)}`;

  return (
    <Section title="What fills the context" note={`${formatCount(tokens)} tokens${ofWindow}`}>
      <ul className="meters">
        {rows.map(({ name, bytes }, index) => (
          <Meter
            key={index}
            name={name}
            share={bytes / total}
            value={formatShare(bytes / total)}
            detail={byteSize(bytes)}
          />
        ))}
      </ul>
      <p className="muted footnote">
        Shares of the text in{' '}
        <button className="link" onClick={() => select(exchange)}>
          the newest turn
        </button>
        {images !== undefined && `, which also has ${plural(images, 'image')}`}.
      </p>
    </Section>
  );
}

function nameOf({ kind, tool }: ContextShare): string {
  return kind === 'tool_result' ? `${tool ?? 'Tool'} results` : (NAMES[kind] ?? KIND_LABELS[kind]);
}

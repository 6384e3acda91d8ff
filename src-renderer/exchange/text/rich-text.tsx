import { useState, type ReactNode } from 'react';
import { sliceWhole } from '../../../src-main/contract/text-offsets.ts';
import { useAction } from '../../service/use-action.ts';
import { LongText } from '../../ui/long-text.tsx';
import { Code } from './code.tsx';
import { chunkHook } from './use-chunk.ts';
import './text.css';

const useMarkdown = chunkHook(() => import('./markdown.tsx'));

const PREVIEWS = {
  line: { characters: 160, lines: 2 },
  short: { characters: 700, lines: 8 },
  long: { characters: 4000, lines: 60 },
};
/** A longer text is shown plain, a part at a time. */
const LONGEST_STYLED = 60_000;

export interface TextProps {
  text: string;
  /** `markdown`, or a language to highlight. */
  as?: string | undefined;
  preview?: keyof typeof PREVIEWS;
  /** Fetches the whole, where `text` is only its beginning. */
  whole?: (() => Promise<string>) | undefined;
}

/** Untrusted text of any size: its beginning at once, the rest when asked for. */
export function RichText({ text, as, preview = 'short', whole }: TextProps): ReactNode {
  const [all, setAll] = useState<string | null>(null);
  const { busy, run } = useAction();
  if (all !== null && all.length > LONGEST_STYLED) return <LongText text={all} prose={as === 'markdown'} open />;

  const { characters, lines } = PREVIEWS[preview];
  const start = sliceWhole(text, 0, characters).split('\n', lines).join('\n');
  const hasMore = start.length < text.trimEnd().length || whole !== undefined;
  const toggle = async (): Promise<void> => setAll(all === null ? ((await whole?.()) ?? text) : null);
  return (
    <div className="rich-text">
      <Styled text={all ?? (hasMore ? `${start.trimEnd()} …` : start)} as={as} />
      {hasMore && (
        <button className="link" aria-busy={busy} onClick={() => run(toggle)}>
          {all === null ? 'Show more' : 'Show less'}
        </button>
      )}
    </div>
  );
}

export function Styled({ text, as }: Pick<TextProps, 'text' | 'as'>): ReactNode {
  const markdown = useMarkdown(as === 'markdown');
  if (as !== 'markdown') {
    return (
      <pre>
        <Code text={text} language={as} />
      </pre>
    );
  }
  return markdown ? <markdown.Markdown text={text} /> : <pre className="markdown">{text}</pre>;
}

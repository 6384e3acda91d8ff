import { useMemo, type ReactNode } from 'react';
import type { Run } from './highlight.ts';
import { chunkHook } from './use-chunk.ts';

const useHighlighter = chunkHook(() => import('./highlight.ts'));

interface Props {
  text: string;
  /** A language's name, or a file's extension. */
  language?: string | undefined;
  /** The part that an edit changed. */
  changed?: [from: number, to: number] | undefined;
}

/** Code in colour, for inside a `<pre>`. It is plain until the highlighter has loaded. */
export function Code({ text, language, changed }: Props): ReactNode {
  const highlighter = useHighlighter(Boolean(language));
  const runs = useMemo(
    () => (language && highlighter ? highlighter.highlight(text, language) : [{ text }]),
    [highlighter, text, language],
  );
  if (!changed) return spans(runs, 0, text.length);
  return (
    <>
      {spans(runs, 0, changed[0])}
      <span className="changed">{spans(runs, ...changed)}</span>
      {spans(runs, changed[1], text.length)}
    </>
  );
}

export function languageOf(path: string | undefined): string | undefined {
  return /[^./\\]+$/.exec(path?.slice(-40) ?? '')?.[0].toLowerCase();
}

function spans(runs: Run[], from: number, to: number): ReactNode[] {
  let offset = 0;
  return runs.map(({ text, className }, index) => {
    const part = text.slice(Math.max(0, from - offset), Math.max(0, to - offset));
    offset += text.length;
    if (className === undefined || part === '') return part;
    return (
      <span key={index} className={className}>
        {part}
      </span>
    );
  });
}

import { useState, type ReactNode } from 'react';
import { plural } from '../../../src-main/contract/amounts.ts';
import { Code } from '../text/code.tsx';
import type { DiffLine } from './diff-lines.ts';
import './diff.css';

const FIRST_LINES = 30;
const LINES_AT_A_TIME = 500;
const LONGEST_LINE = 5000;
const ELEMENTS = { added: 'ins', removed: 'del', same: 'span', gap: 'span' } as const;

interface Props {
  title: string;
  note?: string | undefined;
  lines: DiffLine[];
  language?: string | undefined;
}

export function DiffView({ title, note, lines, language }: Props): ReactNode {
  const [shown, setShown] = useState(FIRST_LINES);
  const [added, removed] = (['added', 'removed'] as const).map((is) => lines.filter((line) => line.is === is).length);
  return (
    <figure className="diff" aria-label={title}>
      <figcaption className="row">
        <strong>{title}</strong>
        <span className="muted grow">{note}</span>
        {added !== 0 && <span data-tone="good">+{added}</span>}
        {removed !== 0 && <span data-tone="danger">−{removed}</span>}
      </figcaption>
      <pre>
        {lines.slice(0, shown).map((line, index) => (
          <Line key={index} line={line} language={language} />
        ))}
      </pre>
      {lines.length > shown && (
        <button className="link" onClick={() => setShown(shown + LINES_AT_A_TIME)}>
          Show more ({plural(lines.length - shown, 'line')})
        </button>
      )}
    </figure>
  );
}

function Line({ line: { is, text, changed }, language }: { line: DiffLine; language: Props['language'] }): ReactNode {
  const [whole, setWhole] = useState(text.length <= LONGEST_LINE);
  const Element = ELEMENTS[is];
  return (
    <Element data-line={is}>
      <Code
        text={whole ? text : text.slice(0, LONGEST_LINE)}
        language={is === 'gap' ? undefined : language}
        changed={changed}
      />
      {!whole && (
        <button className="link" onClick={() => setWhole(true)}>
          … Show the whole line
        </button>
      )}
    </Element>
  );
}

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { sliceWhole } from '../../src-main/contract/text-offsets.ts';

const PREVIEW_CHARACTERS = 1200;
const PREVIEW_LINES = 14;
/** Laying out more than this at once would be felt. */
const PART_CHARACTERS = 50_000;

interface Props {
  text: string;
  prose?: boolean;
  /** Skips the preview. */
  open?: boolean;
}

/** Untrusted text of any size, as text: a preview first, then a part at a time. */
export function LongText({ text, prose = false, open = false }: Props): ReactNode {
  const [part, setPart] = useState<number | null>(open ? 0 : null);
  const face = prose ? 'prose' : '';

  if (part === null) {
    const preview = sliceWhole(text, 0, PREVIEW_CHARACTERS).split('\n', PREVIEW_LINES).join('\n');
    return (
      <div className="long-text">
        <pre className={face}>{preview}</pre>
        {preview.length < text.length && (
          <div className="row">
            <button className="link" onClick={() => setPart(0)}>
              Show more
            </button>
          </div>
        )}
      </div>
    );
  }

  const parts = Math.ceil(text.length / PART_CHARACTERS);
  return (
    <div className="long-text">
      <pre key={part} tabIndex={0} className={`paged ${face}`}>
        {sliceWhole(text, part * PART_CHARACTERS, (part + 1) * PART_CHARACTERS)}
      </pre>
      <div className="row">
        <button className="link" onClick={() => setPart(null)}>
          Show less
        </button>
        <span className="grow" />
        {parts > 1 && (
          <>
            <button
              className="icon-button"
              aria-label="Previous part"
              disabled={part === 0}
              onClick={() => setPart(part - 1)}
            >
              <ChevronLeft />
            </button>
            <span className="muted">
              Part {part + 1} of {parts}
            </span>
            <button
              className="icon-button"
              aria-label="Next part"
              disabled={part + 1 >= parts}
              onClick={() => setPart(part + 1)}
            >
              <ChevronRight />
            </button>
          </>
        )}
      </div>
    </div>
  );
}

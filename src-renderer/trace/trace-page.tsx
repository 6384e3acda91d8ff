import type { KeyboardEvent, ReactNode } from 'react';
import type { TraceProgress } from '../../src-main/contract/trace.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { TraceAnswer } from './trace-answer.tsx';
import { cancelTrace, setText, startTrace, useTrace } from './trace-store.ts';
import './trace.css';

export function TracePage(): ReactNode {
  const { text, progress, report, problem } = useTrace();
  const isBlank = text.trim() === '';

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') return progress ? cancelTrace() : setText('');
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!isBlank) startTrace();
  }

  // There is no form and no field name, so that a browser has nothing to remember or restore.
  return (
    <div className="page stack">
      <Section
        title="Did this ever leave my machine?"
        about="Paste a key, a name or a line of a file. Any part of a word will do, and letter case counts."
      >
        <div className="trace-question">
          <textarea
            className="mono grow"
            aria-label="Text to trace"
            placeholder="Text to trace"
            autoFocus
            autoComplete="off"
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={onKeyDown}
          />
          <button
            className={progress ? 'button' : 'button primary'}
            disabled={isBlank}
            onClick={progress ? cancelTrace : startTrace}
          >
            {progress ? 'Cancel' : 'Trace'}
          </button>
        </div>
        {progress ? (
          <Progress {...progress} />
        ) : (
          <p className="muted trace-note">The text is not stored or logged. Esc clears it.</p>
        )}
        <Problem>{problem}</Problem>
      </Section>
      <div className="stack trace-answer" aria-live="polite">
        {report && <TraceAnswer report={report} />}
      </div>
    </div>
  );
}

function Progress({ through, done, total }: TraceProgress): ReactNode {
  return (
    <label className="row muted trace-note">
      <progress value={done} max={total} />
      {through === 'requests' ? 'Searching the requests…' : 'No request that left holds it. Searching the replies…'}
    </label>
  );
}

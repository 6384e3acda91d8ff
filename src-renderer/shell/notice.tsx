import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { notify, useNotice } from '../service/use-action.ts';
import { Sentence } from '../ui/sentence.tsx';

/** Stays until dismissed or the next action: a change that did not happen must not slip by. */
export function Notice(): ReactNode {
  const { notice } = useNotice();
  if (notice === null) return null;
  return (
    <div className="notice" data-tone="danger">
      <CircleAlert />
      <p role="alert">
        <Sentence>{notice}</Sentence>
      </p>
      <button className="icon-button" aria-label="Dismiss" onClick={() => notify(null)}>
        <X />
      </button>
    </div>
  );
}

import type { ReactNode } from 'react';
import { useAction } from '../service/use-action.ts';

interface Props {
  action: () => Promise<unknown>;
  /** Tells apart buttons that read the same. */
  label?: string;
  children: ReactNode;
}

/** A button that calls the service, and reports a failure as a notice. */
export function ActionButton({ action, label, children }: Props): ReactNode {
  const { busy, run } = useAction();
  return (
    <button className="button" aria-label={label} disabled={busy} onClick={() => run(action)}>
      {children}
    </button>
  );
}

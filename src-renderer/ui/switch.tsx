import type { ReactNode } from 'react';
import { useAction } from '../service/use-action.ts';
import './switch.css';

interface Props {
  /** Its name, where it shows no text. */
  label?: string;
  describedBy?: string;
  on: boolean;
  /** Some of what it covers is on, and some is not. */
  partly?: boolean;
  disabled?: boolean;
  onFlip: () => Promise<unknown>;
  children?: ReactNode;
}

/** A switch that the service keeps. It moves when `on` does, not when it is clicked. */
export function Switch({ label, describedBy, on, partly, disabled, onFlip, children }: Props): ReactNode {
  const { busy, run } = useAction();
  return (
    <button
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={on}
      aria-describedby={describedBy}
      aria-description={partly ? 'Partly armed' : undefined}
      aria-busy={busy}
      data-partly={partly || undefined}
      disabled={disabled}
      onClick={() => run(onFlip)}
    >
      {children}
      <span className="switch-track" />
    </button>
  );
}

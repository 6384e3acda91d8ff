import type { ReactNode } from 'react';
import type { Tone } from '../ui/badge.tsx';

interface Props {
  name: string;
  /** From 0 to 1. */
  share: number;
  tone?: Tone | undefined;
  /** The figure that the bar stands for, and a quieter one beside it. */
  value: string;
  detail: string;
}

/** A row of a `.meters` list. */
export function Meter({ name, share, tone, value, detail }: Props): ReactNode {
  return (
    <li>
      <span className="clip" title={name}>
        {name}
      </span>
      <span className="track">
        <span data-tone={tone} style={{ width: `${100 * share}%` }} />
      </span>
      <span>{value}</span>
      <span className="muted">{detail}</span>
    </li>
  );
}

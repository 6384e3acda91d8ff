import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface Props {
  title: string;
  note?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Unlike `<details>`, it mounts its content only while open, so what is folded costs nothing. */
export function Fold({ title, note, startsOpen = false, children }: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div className="fold">
      <button aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {title} <span className="muted">{note}</span>
      </button>
      {open && <div className="stack">{children}</div>}
    </div>
  );
}

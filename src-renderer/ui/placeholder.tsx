import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

/** Fills a view that has nothing else to show, and says what to do next. */
export function Placeholder({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="placeholder">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

import type { ReactNode } from 'react';
import './section.css';

interface Props {
  title: string;
  /** Its name for assistive technology, where the title is not one. */
  label?: string;
  note?: ReactNode;
  children: ReactNode;
}

export function Section({ title, label = title, note, children }: Props): ReactNode {
  return (
    <section className="stack titled" aria-label={label}>
      <div className="row">
        <h3 className="section-title">{title}</h3>
        <span className="muted">{note}</span>
      </div>
      {children}
    </section>
  );
}

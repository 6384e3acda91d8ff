import type { ReactNode } from 'react';
import './section.css';

interface Props {
  title: string;
  /** One line on what it is for. */
  about?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

/** A titled part of a page. */
export function Section({ title, about, action, children }: Props): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <header className="section-head row">
        <div className="grow">
          <h2>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}

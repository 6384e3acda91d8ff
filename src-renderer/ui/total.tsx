import type { ReactNode } from 'react';
import './totals.css';

/** One figure of a `.totals` list. */
export function Total({ name, value, detail }: { name: string; value: string; detail?: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="muted">{name}</dt>
      <dd>{value}</dd>
      {detail && <dd className="muted">{detail}</dd>}
    </div>
  );
}

import { Fragment, type ReactNode } from 'react';

/** Names beside their values, leaving out those that are `null`. Names may repeat, as headers do. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(
        ([name, value], index) =>
          value !== null && (
            <Fragment key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

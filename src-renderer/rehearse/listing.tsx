import { useState, type ReactNode } from 'react';
import { select } from '../shell/navigation.ts';

const ROWS_AT_FIRST = 8;
const ROWS_AT_A_TIME = 100;

interface Props<Row> {
  /** The first names the table. */
  headings: [string, ...string[]];
  /** How many of the last columns hold numbers. */
  figures?: number;
  rows: Row[];
  cells: (row: Row) => ReactNode[];
  shownAtFirst?: number;
}

/** A table in a card, a few rows at a time. Nothing, when it has none. */
export function Listing<Row>({
  headings,
  figures = 0,
  rows,
  cells,
  shownAtFirst = ROWS_AT_FIRST,
}: Props<Row>): ReactNode {
  const [shown, setShown] = useState(shownAtFirst);
  if (rows.length === 0) return null;
  const classOf = (column: number): string | undefined => (column >= headings.length - figures ? 'figures' : undefined);
  return (
    <div className="card matrix listing">
      <table aria-label={headings[0]}>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} className={classOf(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={index}>
              {cells(row).map((cell, column) => (
                <td key={column} className={classOf(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <div>
          <button className="link" onClick={() => setShown(shown + ROWS_AT_A_TIME)}>
            Show more ({(rows.length - shown).toLocaleString()})
          </button>
        </div>
      )}
    </div>
  );
}

export function ExchangeLink({ id }: { id: string }): ReactNode {
  return (
    <button className="link mono" onClick={() => select(id)}>
      {id}
    </button>
  );
}

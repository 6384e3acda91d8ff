import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';

export type Entry = [name: string, value: unknown];

interface Row {
  /** Keeps what was typed into a row with that row, when one above it is removed. */
  id: number;
  name: string;
  value: unknown;
}

interface Props {
  label: string;
  /** The rows of a map have names, and those of a list do not. */
  keyed: boolean;
  initial: Entry[];
  /** Gets the rows that have been filled in. */
  onChange: (entries: Entry[]) => void;
  renderValue: (label: string, value: unknown, onChange: (value: unknown) => void) => ReactNode;
}

/** The rows of a list or a map, to add to and remove from. */
export function Rows({ label, keyed, initial, onChange, renderValue }: Props): ReactNode {
  const [rows, setRows] = useState(() => initial.map(([name, value], id): Row => ({ id, name, value })));

  function update(next: Row[]): void {
    setRows(next);
    onChange(next.filter(({ value }) => value !== undefined).map(({ name, value }) => [name, value]));
  }
  const change = (row: Row, part: Partial<Row>): void =>
    update(rows.map((each) => (each === row ? { ...row, ...part } : each)));
  const repeats = (row: Row): boolean => rows.some(({ id, name }) => id < row.id && name === row.name && name !== '');

  return (
    <div className="setting-rows">
      {rows.map((row, index) => (
        <div key={row.id} className="setting-row">
          {keyed && (
            <input
              className="setting-name"
              aria-label={`${label} ${index + 1} name`}
              placeholder="Name"
              spellCheck={false}
              required={row.value !== undefined}
              value={row.name}
              ref={(input) => input?.setCustomValidity(repeats(row) ? 'This name is in the list already.' : '')}
              onChange={({ target }) => change(row, { name: target.value })}
            />
          )}
          {renderValue(`${label} ${index + 1}`, row.value, (value) => change(row, { value }))}
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove ${label} ${index + 1}`}
            onClick={() => update(rows.filter((each) => each !== row))}
          >
            <X />
          </button>
        </div>
      ))}
      <button
        type="button"
        className="link row"
        aria-label={`Add to ${label}`}
        onClick={() => setRows([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, name: '', value: undefined }])}
      >
        <Plus /> Add
      </button>
    </div>
  );
}

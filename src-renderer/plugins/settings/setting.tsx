import { ChevronRight } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { named as valueNamed } from '../../../src-main/contract/names.ts';
import { Sentence } from '../../ui/sentence.tsx';
import { Input, StoredSecret } from './inputs.tsx';
import { Rows, type Entry } from './rows.tsx';
import { DEEPEST, inWords, isStoredSecret, shapeOf, tableOf, type Shape } from './schema.ts';

interface Props {
  schema: unknown;
  /** The whole schema, which references point into. */
  root: unknown;
  /** Its full name, such as "Rules 2 Pattern". Empty for the settings as a whole. */
  path: string;
  /** Shown beside it. A row of a list has none. */
  title?: string;
  required?: boolean;
  depth: number;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** One setting of any shape, with its label and its description. */
export function Setting(props: Props): ReactNode {
  const { schema, root, path, title, required, depth, value, onChange } = props;
  const id = useId();
  const stored = isStoredSecret(value);
  // Chosen once, so that a control does not turn into another while it is typed into.
  const [shape] = useState((): Shape => {
    const wanted = shapeOf(schema, root, stored ? undefined : value);
    return depth > DEEPEST ? { ...wanted, kind: 'json' } : wanted;
  });
  // An inner group starts folded while it holds nothing, which also ends a schema that refers to itself.
  const folds = shape.kind === 'object' && shape.properties.length > 0 && depth > 1 && !required;
  const [folded, setFolded] = useState(folds && value === undefined);
  const described = title !== undefined && shape.description !== undefined;
  const named = { id, 'aria-label': path || 'Settings', 'aria-describedby': described ? `${id}-about` : undefined };

  let control = <Input {...{ shape, value, onChange, named }} />;
  if (shape.kind === 'list') control = <List {...props} shape={shape} />;
  if (shape.kind === 'object') control = <Properties {...props} shape={shape} />;
  if (stored) control = <StoredSecret {...{ onChange, named }} />;
  if (title === undefined) return control;

  return (
    <div className="setting" data-kind={shape.kind}>
      <div>
        {folds ? (
          <button
            type="button"
            className="row setting-unfold"
            aria-expanded={!folded}
            onClick={() => setFolded(!folded)}
          >
            {title} <ChevronRight />
          </button>
        ) : (
          <label htmlFor={id}>{title}</label>
        )}{' '}
        {required && <span className="muted">required</span>}
        {described && (
          <p id={`${id}-about`} className="muted">
            <Sentence>{shape.description ?? ''}</Sentence>
          </p>
        )}
      </div>
      {!folded && control}
    </div>
  );
}

type PropsOf<Kind> = Props & { shape: Extract<Shape, { kind: Kind }> };

function List({ shape, root, path, depth, value, onChange }: PropsOf<'list'>): ReactNode {
  const items = value ?? shape.fallback;
  return (
    <Rows
      label={path}
      keyed={false}
      initial={Array.isArray(items) ? items.map((item): Entry => ['', item]) : []}
      // An empty list is said out loud only where silence would mean something else.
      onChange={(entries) =>
        onChange(entries.length > 0 || shape.fallback !== undefined ? entries.map(([, item]) => item) : undefined)
      }
      renderValue={(label, item, onItem) => (
        <Setting schema={shape.item} root={root} path={label} depth={depth + 1} value={item} onChange={onItem} />
      )}
    />
  );
}

function Properties({ shape, root, path, depth, value, onChange }: PropsOf<'object'>): ReactNode {
  const table = tableOf(value ?? shape.fallback);
  const isListed = ([name]: Entry): boolean => shape.properties.some(([each]) => each === name);
  function update(entries: Entry[]): void {
    const set = entries.filter(([, inner]) => inner !== undefined);
    onChange(set.length > 0 || shape.fallback !== undefined ? Object.fromEntries(set) : undefined);
  }

  return (
    <div className="settings" data-listed={shape.properties.length > 0 || undefined}>
      {shape.properties.map(([name, schema]) => {
        const title = shapeOf(schema, root, undefined).title ?? inWords(name);
        return (
          <Setting
            key={name}
            {...{ schema, root, title }}
            path={`${path} ${title}`.trim()}
            required={shape.required.includes(name)}
            depth={depth + 1}
            value={valueNamed(table, name)}
            onChange={(inner) => update(Object.entries({ ...table, [name]: inner }))}
          />
        );
      })}
      {shape.others !== undefined && (
        <Rows
          label={path || 'Settings'}
          keyed
          initial={Object.entries(table).filter((entry) => !isListed(entry))}
          onChange={(entries) => update([...Object.entries(table).filter(isListed), ...entries])}
          renderValue={(label, inner, onInner) => (
            <Setting
              schema={shape.others}
              root={root}
              path={label}
              depth={depth + 1}
              value={inner}
              onChange={onInner}
            />
          )}
        />
      )}
    </div>
  );
}

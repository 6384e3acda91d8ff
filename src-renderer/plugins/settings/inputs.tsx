import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../../src-main/contract/errors.ts';
import type { Shape } from './schema.ts';

export interface InputProps {
  shape: Shape;
  /** `undefined` leaves it to the plugin. */
  value: unknown;
  onChange: (value: unknown) => void;
  /** The attributes that name and describe the control. */
  named: { id: string; 'aria-label': string; 'aria-describedby': string | undefined };
}

const shown = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** One control for one value. Those that are typed into keep their own text, which may be half a number or half JSON. */
export function Input({ shape, value, onChange, named }: InputProps): ReactNode {
  const typed = { ...named, spellCheck: false, defaultValue: shown(value), placeholder: shown(shape.fallback) };
  switch (shape.kind) {
    case 'text':
    case 'secret':
      return (
        <input
          {...typed}
          type={shape.kind === 'secret' ? 'password' : 'text'}
          autoComplete="off"
          onChange={({ target }) => onChange(target.value || undefined)}
        />
      );
    case 'number':
      return (
        <input
          {...typed}
          type="number"
          step={shape.whole ? 1 : 'any'}
          min={shape.least}
          max={shape.most}
          onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
        />
      );
    case 'boolean':
      return (
        <input
          {...named}
          type="checkbox"
          checked={(value ?? shape.fallback) === true}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    case 'choice':
      return (
        <select
          {...named}
          value={shape.options.indexOf(value)}
          onChange={({ target }) => onChange(shape.options[Number(target.value)])}
        >
          <option value={-1}>{shape.fallback === undefined ? 'Not set' : `Default (${shown(shape.fallback)})`}</option>
          {shape.options.map((option, index) => (
            <option key={index} value={index}>
              {shown(option)}
            </option>
          ))}
        </select>
      );
    case 'choices':
      return <Choices {...{ shape, value, onChange, named }} options={shape.options} />;
    default:
      return <JsonInput {...{ shape, value, onChange, named }} />;
  }
}

function Choices({ shape, value, onChange, named, options }: InputProps & { options: unknown[] }): ReactNode {
  const chosen = [value ?? shape.fallback ?? []].flat() as unknown[];
  function toggle(option: unknown): void {
    const next = options.filter((each) => chosen.includes(each) !== (each === option));
    onChange(next.length > 0 || shape.fallback !== undefined ? next : undefined);
  }
  return (
    <div {...named} className="setting-choices" role="group">
      {options.map((option, index) => (
        <label key={index}>
          <input type="checkbox" checked={chosen.includes(option)} onChange={() => toggle(option)} /> {shown(option)}
        </label>
      ))}
    </div>
  );
}

/** While its text is not JSON, the browser refuses to submit the form, and says why. */
export function JsonInput({ shape, value, onChange, named }: InputProps): ReactNode {
  function read(area: HTMLTextAreaElement): void {
    try {
      onChange(area.value.trim() === '' ? undefined : JSON.parse(area.value));
      area.setCustomValidity('');
    } catch (error) {
      area.setCustomValidity(`This is not JSON: ${messageOf(error)}`);
    }
  }
  return (
    <textarea
      {...named}
      className="mono"
      spellCheck={false}
      defaultValue={JSON.stringify(value, null, 2)}
      placeholder={JSON.stringify(shape.fallback) ?? 'JSON'}
      onChange={({ target }) => read(target)}
    />
  );
}

export function StoredSecret({ onChange, named }: Pick<InputProps, 'onChange' | 'named'>): ReactNode {
  return (
    <div className="row setting-secret">
      <LockKeyhole />
      <span className="grow">Stored, and kept as it is</span>
      <button
        type="button"
        className="link"
        aria-label={`Clear ${named['aria-label']}`}
        onClick={() => onChange(undefined)}
      >
        Clear
      </button>
    </div>
  );
}

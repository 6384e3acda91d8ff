import type { ReactNode } from 'react';
import { useAction } from '../service/use-action.ts';
import type { Tone } from './badge.tsx';

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string; tone?: Tone }[];
  value: Value;
  onChoose: (value: Value) => Promise<unknown>;
}

/** A choice that the service keeps. It moves when `value` does, not when it is clicked. */
export function Segmented<Value extends string>({ label, options, value, onChoose }: Props<Value>): ReactNode {
  const { busy, run } = useAction();
  return (
    <div className="segmented" role="group" aria-label={label} aria-busy={busy}>
      {options.map((option) => (
        <button
          key={option.value}
          aria-pressed={option.value === value}
          data-tone={option.tone}
          onClick={() => option.value !== value && run(() => onChoose(option.value))}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}

import { Fragment, useMemo, type ReactNode } from 'react';
import { LongText } from '../ui/long-text.tsx';

const MOST_ARGUMENTS = 30;

/** A call's arguments by name, so that a command reads as typed and not as escaped JSON. */
export function ToolCall({ text }: { text: string }): ReactNode {
  const input = useMemo(() => argumentsOf(text), [text]);
  if (input.length === 0 || input.length > MOST_ARGUMENTS) return <LongText text={text} />;
  return (
    <dl className="facts">
      {input.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="mono clip">{name}</dt>
          <dd>
            <LongText text={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function argumentsOf(text: string): [name: string, value: string][] {
  try {
    const call: unknown = JSON.parse(text);
    if (!isObject(call) || !('input' in call) || !isObject(call.input)) return [];
    return Object.entries(call.input).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]);
  } catch {
    return [];
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../service/use-action.ts';

const CONFIRM_MS = 1500;

interface Props {
  /** Completes the button's name: "Copy …". */
  what: string;
  /** Or how to fetch it, if it is too large to have at hand. */
  text: string | (() => Promise<string>);
}

export function CopyButton({ what, text }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  const { run } = useAction();

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRM_MS);
  }

  return (
    <button className="icon-button" aria-label={`Copy ${what}`} title={`Copy ${what}`} onClick={() => run(copy)}>
      {copied ? <Check /> : <Copy />}
    </button>
  );
}

export function Copyable({ what, text }: Props & { text: string }): ReactNode {
  return (
    <div className="copyable row">
      <code className="grow">{text}</code>
      <CopyButton what={what} text={text} />
    </div>
  );
}

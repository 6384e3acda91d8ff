import { ShieldCheck, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Sentence } from './sentence.tsx';

interface Props {
  ok: boolean;
  lines: string[];
  /** What stands above the lines. */
  children: ReactNode;
}

/** The outcome of checking signatures, of the record or of a bundle. */
export function VerificationResult({ ok, lines, children }: Props): ReactNode {
  return (
    <div className="callout row" data-tone={ok ? 'good' : 'danger'} role="status">
      {ok ? <ShieldCheck /> : <ShieldX />}
      <div className="grow">
        {children}
        {lines.map((line, index) => (
          <p key={index}>
            <Sentence>{line}</Sentence>
          </p>
        ))}
      </div>
    </div>
  );
}

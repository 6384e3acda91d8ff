import { useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { Verification } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { formatWhen } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { VerificationResult } from '../ui/verification.tsx';

export function Verify(): ReactNode {
  const [result, setResult] = useState<(Verification & { at: string }) | null>(null);
  const { busy, run } = useAction();

  async function verify(): Promise<void> {
    setResult(null);
    setResult({ ...(await client.verify()), at: new Date().toISOString() });
  }

  return (
    <Section
      title="Integrity"
      about="Checks every signature and hash in the record, the acts and the pins. Traffic goes on meanwhile."
      action={
        <button className="button" disabled={busy} onClick={() => run(verify)}>
          {busy ? 'Verifying…' : 'Verify'}
        </button>
      }
    >
      {result && (
        <VerificationResult ok={result.ok} lines={[...result.problems, ...result.gaps]}>
          <strong>{result.ok ? 'Nothing was altered.' : 'This does not verify.'}</strong> Checked{' '}
          {result.entries.toLocaleString()} record {result.entries === 1 ? 'entry' : 'entries'},{' '}
          {plural(result.acts, 'act')} and {plural(result.pins, 'pin')} at {formatWhen(result.at)}.
        </VerificationResult>
      )}
    </Section>
  );
}

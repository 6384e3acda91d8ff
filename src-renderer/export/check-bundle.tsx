import { useRef, useState, type ReactNode } from 'react';
import { describeBundle, type BundleVerification } from '../../src-main/contract/export.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { Section } from '../ui/section.tsx';
import { VerificationResult } from '../ui/verification.tsx';
import './export.css';

export function CheckBundle(): ReactNode {
  const [checked, setChecked] = useState<{ name: string; bundle: BundleVerification } | null>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const { busy, run } = useAction();

  async function check(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // Otherwise the same file, chosen again, would be no change.
    input.value = '';
    setChecked(null);
    if (file) setChecked({ name: file.name, bundle: await client.prove.verifyBundle(file) });
  }

  return (
    <Section
      title="Bundles"
      about="Checks a signed export, from this machine or another."
      action={
        <button className="button" disabled={busy} onClick={() => chooser.current?.click()}>
          {busy ? 'Checking…' : 'Check a bundle…'}
        </button>
      }
    >
      <input ref={chooser} type="file" hidden onChange={({ target }) => run(() => check(target))} />
      {checked && (
        <VerificationResult className="export-callout" ok={checked.bundle.ok} lines={describeBundle(checked.bundle)}>
          <strong>{checked.name}</strong>
        </VerificationResult>
      )}
    </Section>
  );
}

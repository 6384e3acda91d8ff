import { useRef, useState, type ReactNode } from 'react';
import { describeBundle, type BundleVerification } from '../../src-main/contract/export.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { formatDateTime } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { VerificationResult } from '../ui/verification.tsx';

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
        <VerificationResult ok={checked.bundle.ok} lines={linesAbout(checked.bundle)}>
          <strong>{checked.name}</strong>
        </VerificationResult>
      )}
    </Section>
  );
}

/** As the command words it, with the time as the window gives times, and the fingerprint set as code to compare. */
function linesAbout(bundle: BundleVerification): string[] {
  if (!bundle.ok) return describeBundle(bundle);
  return describeBundle({ ...bundle, created: formatDateTime(bundle.created), signer: `\`${bundle.signer}\`` });
}

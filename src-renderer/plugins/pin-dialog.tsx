import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { byteSize, plural } from '../../src-main/contract/amounts.ts';
import type { PinPreview } from '../../src-main/contract/api.ts';
import type { Manifest } from '../../src-main/contract/manifest.ts';
import type { Pin } from '../../src-main/contract/policy.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { Facts } from '../ui/facts.tsx';
import { shortDigest } from '../ui/format.ts';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { asSettings, SettingsForm } from './settings/settings-form.tsx';

export interface PinDraft {
  preview: PinPreview;
  /** The pin that this one is to replace. */
  alias?: string;
}

interface Props {
  draft: PinDraft;
  pinned: Pin[];
  onClose: () => void;
}

export function PinDialog({ draft, pinned, onClose }: Props): ReactNode {
  const { source, digest, manifest, files, bytes, disclosures, warnings } = draft.preview;
  const [alias, setAlias] = useState(draft.alias ?? manifest.name);
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const replacing = pinned.find((pin) => pin.alias === alias);
  const verb = replacing ? 'Re-pin' : 'Pin';
  /** `null` until the form is touched: a re-pin then keeps the settings that it had. */
  const [typed, setTyped] = useState<{ settings: unknown; from: string } | null>(null);

  async function pin(): Promise<void> {
    // The digest binds the pin to what was shown here.
    await client.pin({ source, digest, alias, settings: typed ? asSettings(typed.settings) : undefined });
    onClose();
  }

  return (
    <Modal
      title={`${verb} ${manifest.name} ${manifest.version}`}
      submit={verb}
      busy={busy}
      onSubmit={() => run(pin)}
      onClose={onClose}
    >
      {manifest.description !== undefined && <p className="muted">{manifest.description}</p>}
      <Facts
        facts={[
          ['Source', `${source} · ${plural(files, 'file')}, ${byteSize(bytes)}`],
          ['Digest', <code key="digest">{digest}</code>],
          ['Replaces', replacing ? <Replaced key="old" pin={replacing} by={digest} /> : null],
          ['Runs', <code key="run">{manifest.run.join(' ')}</code>],
          ['Stages', manifest.stages.join(', ')],
          ['Lease', leaseOf(manifest)],
          ['Guardrails', manifest.guardrails.map(({ title }) => title).join(', ') || null],
        ]}
      />
      <div className="callout" data-tone="quiet">
        <ul aria-label="What it can see and do">
          {disclosures.map((disclosure) => (
            <li key={disclosure}>
              <Sentence>{disclosure}</Sentence>
            </li>
          ))}
        </ul>
      </div>
      {warnings.map((warning) => (
        <p key={warning} className="callout row" data-tone="warning">
          <TriangleAlert /> <Sentence>{warning}</Sentence>
        </p>
      ))}
      <label className="field">
        Alias
        <input required spellCheck={false} value={alias} onChange={(event) => setAlias(event.target.value)} />
      </label>
      {replacing && (
        <p className="muted">
          This replaces the pin named {alias}, and keeps what is armed. Another alias pins a second copy.
        </p>
      )}
      <SettingsForm
        // Until it is touched, the form shows the settings of whichever pin the alias names.
        key={typed?.from ?? replacing?.alias ?? ''}
        manifest={manifest}
        value={typed ? typed.settings : replacing?.settings}
        onChange={(settings) => setTyped({ settings, from: typed?.from ?? replacing?.alias ?? '' })}
      />
      <Problem>{problem}</Problem>
    </Modal>
  );
}

function Replaced({ pin: { manifest, digest }, by }: { pin: Pin; by: string }): ReactNode {
  if (digest === by) return 'The same code';
  return (
    <>
      {manifest.name} {manifest.version} · <code>{shortDigest(digest)}</code>
    </>
  );
}

export function leaseOf({ content }: Manifest): string {
  if (content.lease === 'digests') return 'Digests only, and no text';
  return `Text, up to ${byteSize(content.maxItemBytes)} an item and ${byteSize(content.maxExchangeBytes)} an exchange`;
}

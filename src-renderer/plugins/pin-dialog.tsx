import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { PinPreview } from '../../src-main/contract/api.ts';
import type { Pin } from '../../src-main/contract/policy.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { Facts } from '../ui/facts.tsx';
import { counted, formatBytes } from '../ui/format.ts';
import { fieldText, Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { parseSettings, settingsHint } from './settings.ts';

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
  const replacing = pinned.some((pin) => pin.alias === alias);

  async function pin(form: FormData): Promise<void> {
    // The digest binds the pin to what was shown here.
    await client.pin({ source, digest, alias, settings: parseSettings(fieldText(form, 'settings')) });
    onClose();
  }

  return (
    <Modal
      title={`Pin ${manifest.name} ${manifest.version}`}
      submit={replacing ? 'Re-pin' : 'Pin'}
      busy={busy}
      onSubmit={(form) => run(() => pin(form))}
      onClose={onClose}
    >
      {manifest.description !== undefined && <p className="muted">{manifest.description}</p>}
      <Facts
        facts={[
          ['Source', `${source} · ${counted(files, 'file')}, ${formatBytes(bytes)}`],
          ['Digest', <code key="digest">{digest}</code>],
          ['Runs', <code key="run">{manifest.run.join(' ')}</code>],
          ['Stages', manifest.stages.join(', ')],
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
      <label className="field">
        Settings (JSON, optional)
        <textarea className="mono" name="settings" rows={3} spellCheck={false} placeholder={settingsHint(manifest)} />
      </label>
      {replacing && (
        <p className="muted">
          This replaces the pin named {alias}, and keeps its settings unless you give new ones. Another alias pins a
          second copy.
        </p>
      )}
      <Problem>{problem}</Problem>
    </Modal>
  );
}

import { FolderOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { PluginList } from '../../src-main/contract/api.ts';
import type { Manifest } from '../../src-main/contract/manifest.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import type { PinDraft } from './pin-dialog.tsx';

interface Props {
  plugins: PluginList;
  canBrowse: boolean;
  onDraft: (draft: PinDraft) => void;
}

export function AddPlugin({ plugins: { bundled, pinned }, canBrowse, onDraft }: Props): ReactNode {
  const [folder, setFolder] = useState('');
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const isPinned = (name: string): boolean => pinned.some(({ source }) => source === name);

  async function review(source: string): Promise<void> {
    onDraft({ preview: await client.previewPin(source) });
  }

  async function browse(): Promise<void> {
    const { folder: chosen } = await client.chooseFolder();
    if (chosen === null) return;
    setFolder(chosen);
    await review(chosen);
  }

  return (
    <Section title="Add a plugin" about="You see what it can read before it is pinned. It observes until you arm it.">
      <div className="card">
        {inOrderOfUse(bundled, isPinned).map(({ name, version, description }) => (
          <div key={name} className="row">
            <div className="grow">
              <strong>{name}</strong>{' '}
              <span className="muted">
                {version} · bundled{isPinned(name) && ' · pinned above'}
              </span>
              {!isPinned(name) && <p className="muted">{description}</p>}
            </div>
            <ActionButton label={`Pin ${name}`} action={() => review(name)}>
              Pin…
            </ActionButton>
          </div>
        ))}
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            run(() => review(folder.trim()));
          }}
        >
          <div className="row">
            <input
              className="grow"
              aria-label="Plugin folder"
              placeholder="Your own: the full path of a folder with a plugin.json"
              spellCheck={false}
              value={folder}
              onChange={(event) => setFolder(event.target.value)}
            />
            {canBrowse && (
              <button type="button" className="button" disabled={busy} onClick={() => run(browse)}>
                <FolderOpen /> Browse
              </button>
            )}
            <button className="button" aria-label="Pin folder" disabled={busy || folder.trim() === ''}>
              Pin…
            </button>
          </div>
          <Problem>{problem}</Problem>
        </form>
      </div>
    </Section>
  );
}

/** What is pinned already comes last, after the examples. */
function inOrderOfUse(bundled: Manifest[], isPinned: (name: string) => boolean): Manifest[] {
  const rank = ({ name, description }: Manifest): number =>
    isPinned(name) ? 2 : description?.startsWith('An example') ? 1 : 0;
  return bundled.toSorted((one, other) => rank(one) - rank(other));
}

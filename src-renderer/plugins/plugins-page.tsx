import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';
import { AddPlugin } from './add-plugin.tsx';
import { Exceptions } from './exceptions.tsx';
import { PinDialog, type PinDraft } from './pin-dialog.tsx';
import { PinnedCard } from './pinned-card.tsx';

export function PluginsPage({ status }: { status: Status }): ReactNode {
  const [draft, setDraft] = useState<PinDraft | null>(null);
  const returns = useReturnsToWindow();
  const version = useMemo(() => [status, returns], [status, returns]);
  const { value: plugins, problem } = useFetched(client.plugins, version);

  // The service lists no plugin meanwhile, which must not read as "none was pinned".
  if (status.actsProblem !== null) {
    return <p className="page muted">No plugin runs, and none can be pinned, until the policy is reset.</p>;
  }
  return (
    <div className="page stack">
      <Problem>{problem}</Problem>
      {plugins && (
        <>
          <section className="stack" aria-label="Pinned">
            <h2>Pinned</h2>
            {plugins.pinned.length === 0 && (
              <p className="muted">
                None yet. Gatehouse has no rules of its own: each comes from a plugin that you pin. A new one only
                observes until you arm it.
              </p>
            )}
            {plugins.pinned.map((plugin) => (
              <PinnedCard key={plugin.alias} plugin={plugin} onDraft={setDraft} />
            ))}
          </section>
          <AddPlugin bundled={plugins.bundled} canBrowse={status.shell === 'desktop'} onDraft={setDraft} />
          <Exceptions act={status.act} />
        </>
      )}
      {draft && <PinDialog draft={draft} pinned={plugins?.pinned ?? []} onClose={() => setDraft(null)} />}
    </div>
  );
}

/** No event tells of an edited source folder, but coming back from the editor does. */
function useReturnsToWindow(): number {
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const count = (): void => setReturns((before) => before + 1);
    addEventListener('focus', count);
    return () => removeEventListener('focus', count);
  }, []);
  return returns;
}

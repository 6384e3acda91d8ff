import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { useReturnsToWindow } from '../ui/use-returns.ts';
import { AddPlugin } from './add-plugin.tsx';
import { Arming } from './arming.tsx';
import { Exceptions } from './exceptions.tsx';
import { PinDialog, type PinDraft } from './pin-dialog.tsx';
import { PinnedCard } from './pinned-card.tsx';
import './plugins.css';

const VITALS_EVERY_MS = 2000;

export function PluginsPage({ status }: { status: Status }): ReactNode {
  const [draft, setDraft] = useState<PinDraft | null>(null);
  const returns = useReturnsToWindow();
  const ticks = useTicksWhileSeen();
  const { value: plugins, problem } = useFetched(
    client.plugins,
    useMemo(() => [status, returns], [status, returns]),
  );
  const { value: vitals } = useFetched(
    client.vitals,
    useMemo(() => [status, ticks], [status, ticks]),
  );

  // The service lists no plugin meanwhile, which must not read as "none was pinned".
  if (status.actsProblem !== null) {
    return <p className="page muted">No plugin runs, and none can be pinned, until the policy is reset.</p>;
  }
  return (
    <div className="page stack">
      <Problem>{problem}</Problem>
      {status.plugins.length > 0 && <Arming plugins={status.plugins} />}
      {plugins && (
        <>
          <Section
            title="Pinned"
            about={
              plugins.pinned.length === 0 &&
              'None yet. Gatehouse has no rules of its own: each comes from a plugin that you pin.'
            }
          >
            {plugins.pinned.map((plugin) => (
              <PinnedCard
                key={plugin.alias}
                plugin={plugin}
                vitals={vitals?.find(({ alias }) => alias === plugin.alias)}
                onDraft={setDraft}
              />
            ))}
          </Section>
          <AddPlugin plugins={plugins} canBrowse={status.shell === 'desktop'} onDraft={setDraft} />
          <Exceptions act={status.act} />
        </>
      )}
      {draft && <PinDialog draft={draft} pinned={plugins?.pinned ?? []} onClose={() => setDraft(null)} />}
    </div>
  );
}

/** A call or a line on stderr raises no event. */
function useTicksWhileSeen(): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((before) => before + 1), VITALS_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return ticks;
}

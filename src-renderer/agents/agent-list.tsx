import { Check, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { ConnectPreview, KnownAgent } from '../../src-main/contract/setup.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Badge } from '../ui/badge.tsx';
import { Problem } from '../ui/problem.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useReturnsToWindow } from '../ui/use-returns.ts';
import { ConnectDialog } from './connect-dialog.tsx';
import './agents.css';

const inWords = new Intl.ListFormat('en', { type: 'disjunction' });

/** The agents on this machine, as rows of a card, each with Connect or Disconnect. */
export function AgentList(): ReactNode {
  const [changes, setChanges] = useState(0);
  const [draft, setDraft] = useState<{ name: string; preview: ConnectPreview } | null>(null);
  const returns = useReturnsToWindow();
  const { value: agents, problem } = useFetched(client.knownAgents, changes + returns);
  const here = useMemo(() => agents?.filter(({ found, connected }) => found || connected) ?? [], [agents]);

  async function change(work: Promise<unknown>): Promise<void> {
    await work;
    setDraft(null);
    setChanges((before) => before + 1);
  }

  return (
    <>
      <Problem>{problem}</Problem>
      {here.map(({ name, title, connected, problems }) => (
        <div key={name} className="row agent-row" role="group" aria-label={title}>
          <div className="grow">
            <p className="row">
              <strong>{title}</strong> <State {...{ connected, problems }} />
            </p>
            {problems.map((each) => (
              <p key={each} className="muted">
                <Sentence>{each}</Sentence>
              </p>
            ))}
          </div>
          {(!connected || problems.length > 0) && (
            <ActionButton action={async () => setDraft({ name, preview: await client.previewConnect(name) })}>
              Connect…
            </ActionButton>
          )}
          {connected && <ActionButton action={() => change(client.disconnectAgent(name))}>Disconnect</ActionButton>}
        </div>
      ))}
      {agents && here.length === 0 && (
        <p className="muted">Found no {inWords.format(agents.map(({ title }) => title))} on this machine.</p>
      )}
      {draft && (
        <ConnectDialog
          preview={draft.preview}
          onAgree={() => change(client.connectAgent(draft.name, draft.preview.digest))}
          onClose={() => setDraft(null)}
        />
      )}
    </>
  );
}

function State({ connected, problems }: Pick<KnownAgent, 'connected' | 'problems'>): ReactNode {
  if (!connected) return <span className="muted">found on this machine</span>;
  if (problems.length > 0) {
    return (
      <Badge icon={TriangleAlert} tone="warning" look="dashed">
        not guarded
      </Badge>
    );
  }
  return (
    <>
      <Badge icon={Check} tone="good">
        connected
      </Badge>
      <span className="muted">from its next start</span>
    </>
  );
}

import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { ExportButton } from '../export/export-button.tsx';
import { useShortcuts } from '../feed/shortcuts.ts';
import { SESSION_VIEWS, showView, useNavigation, type SessionChoice } from '../shell/navigation.ts';
import { ForgetButton } from '../storage/forget-button.tsx';
import { formatDateTime } from '../ui/format.ts';
import { isChosen, repoName, sessionTitle } from './names.ts';
import { stuckIn, useSessions } from './sessions-store.ts';
import { StuckNotice } from './stuck-notice.tsx';

export function SessionHeader({ session: choice }: { session: SessionChoice }): ReactNode {
  const view = useNavigation((navigation) => navigation.view);
  // A session that was reached from an old row may be beyond those that are listed.
  const session = useSessions(({ sessions }) => sessions.find((each) => isChosen(each, choice)));
  const stuck = useSessions((state) => stuckIn(state.stuck, session ?? choice));
  const hasTokens = choice.id !== null;
  useShortcuts({ tokens: () => hasTokens && showView(view === 'Tokens' ? 'Traffic' : 'Tokens') });

  const facts = [
    choice.agent,
    choice.subagent && `subagent ${choice.subagent}`,
    session?.repo && repoName(session.repo),
    session?.branch,
    session && plural(session.exchanges, 'exchange'),
    session && `began ${formatDateTime(session.startedAt)}`,
  ];
  return (
    <>
      <header className="session-header">
        <div className="grow">
          <h2 className="clip">{sessionTitle(session ?? { id: choice.id, title: '' })}</h2>
          <p className="muted clip">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <ExportButton />
        {choice.subagent === undefined && <ForgetButton target={{ session: choice.id, agent: choice.agent }} />}
        {hasTokens && (
          <div className="segmented" role="group" aria-label="Session views">
            {SESSION_VIEWS.map((name) => (
              <button key={name} aria-pressed={name === view} onClick={() => showView(name)}>
                {name}
              </button>
            ))}
          </div>
        )}
      </header>
      {stuck && <StuckNotice stuck={stuck} />}
    </>
  );
}

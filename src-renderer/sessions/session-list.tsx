import { CirclePause, Folder, Layers } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { STANDING_LABELS } from '../../src-main/contract/exchange.ts';
import { FLAGGED, type SessionSummary } from '../../src-main/contract/sessions.ts';
import { useShortcuts } from '../feed/shortcuts.ts';
import { chooseSession, useNavigation } from '../shell/navigation.ts';
import { formatWhen } from '../ui/format.ts';
import { STANDING_STYLES } from '../ui/standing.tsx';
import { isChosen, repoName, sessionTitle } from './names.ts';
import { hasOlderSessions, showOlderSessions, stuckIn, useSessions } from './sessions-store.ts';
import { Subagents } from './subagents.tsx';
import './sessions.css';

export const SessionList = memo(function SessionList(): ReactNode {
  const sessions = useSessions((state) => state.sessions);
  const hasOlder = useSessions(hasOlderSessions);
  const choice = useNavigation((navigation) => navigation.session);
  const at = sessions.findIndex((session) => isChosen(session, choice));
  useShortcuts({
    nextSession: () => chooseSession(sessions[at + 1] ?? choice),
    previousSession: () => chooseSession(sessions[at - 1] ?? null),
    allTraffic: () => chooseSession(null),
  });

  return (
    <nav className="sessions" aria-label="Sessions">
      <button className="session session-all row" aria-current={choice === null} onClick={() => chooseSession(null)}>
        <Layers /> All traffic
      </button>
      {[...Map.groupBy(sessions, ({ repo }) => repo)].map(([repo, inRepo]) => (
        <div key={repo ?? ''} role="group" aria-label={repo === null ? 'No repo' : repoName(repo)}>
          <h2 className="row" title={repo ?? 'Gatehouse knows the repo of an agent that "gatehouse run" started.'}>
            <Folder />
            <bdi className="clip">{repo === null ? 'No repo' : repoName(repo)}</bdi>
          </h2>
          {inRepo.map((session) => (
            <Session key={session.id ?? ` ${session.agent}`} session={session} chosen={session === sessions[at]} />
          ))}
        </div>
      ))}
      {hasOlder && (
        <button className="session link" onClick={showOlderSessions}>
          Show older sessions
        </button>
      )}
    </nav>
  );
});

const Session = memo(function Session({ session, chosen }: { session: SessionSummary; chosen: boolean }): ReactNode {
  const { id, agent, exchanges, lastAt, flagged } = session;
  const stuck = useSessions((state) => stuckIn(state.stuck, session) !== undefined);
  const whole = useNavigation((navigation) => navigation.session?.subagent === undefined);
  return (
    <>
      <button
        ref={chosen ? bringIntoView : undefined}
        className="session"
        aria-current={chosen && whole}
        title={`${sessionTitle(session)}\n${plural(exchanges, 'exchange')}`}
        onClick={() => chooseSession(session)}
      >
        <span className="row">
          <bdi className="clip grow">{sessionTitle(session)}</bdi>
          {stuck && (
            <span className="session-flag" data-tone="danger">
              <CirclePause />
              stuck
            </span>
          )}
        </span>
        <span className="session-facts row">
          <span className="clip grow">{`${agent} · ${formatWhen(lastAt)}`}</span>
          {FLAGGED.filter((flag) => flagged[flag] > 0).map((flag) => {
            const { icon: Icon, tone } = STANDING_STYLES[flag];
            const label = `${flagged[flag]} ${STANDING_LABELS[flag]}`;
            return (
              <span key={flag} className="session-flag" data-tone={tone} role="img" aria-label={label} title={label}>
                <Icon />
                {flagged[flag]}
              </span>
            );
          })}
        </span>
      </button>
      {chosen && id !== null && <Subagents session={id} agent={agent} exchanges={exchanges} />}
    </>
  );
});

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

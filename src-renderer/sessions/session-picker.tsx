import type { ReactNode } from 'react';
import { chooseSession, useNavigation } from '../shell/navigation.ts';
import { isChosen, repoName, sessionTitle } from './names.ts';
import { stuckIn, useSessions } from './sessions-store.ts';

const TITLE_LENGTH = 60;

/** Stands in for the list of sessions where that has no room. */
export function SessionPicker(): ReactNode {
  const sessions = useSessions((state) => state.sessions);
  const stuck = useSessions((state) => state.stuck);
  const choice = useNavigation((navigation) => navigation.session);
  return (
    <select
      className="button session-picker"
      aria-label="Session"
      value={sessions.findIndex((session) => isChosen(session, choice))}
      onChange={(event) => chooseSession(sessions[Number(event.target.value)] ?? null)}
    >
      <option value={-1}>All traffic</option>
      {[...Map.groupBy(sessions.entries(), ([, { repo }]) => repo)].map(([repo, inRepo]) => (
        <optgroup key={repo ?? ''} label={repo === null ? 'No repo' : repoName(repo)}>
          {inRepo.map(([index, session]) => (
            <option
              key={index}
              value={index}
              label={`${stuckIn(stuck, session) ? 'Stuck · ' : ''}${session.agent} · ${sessionTitle(session).slice(0, TITLE_LENGTH)}`}
            />
          ))}
        </optgroup>
      ))}
    </select>
  );
}

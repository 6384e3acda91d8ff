import { CornerDownRight } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import type { SubagentSummary } from '../../src-main/contract/sessions.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { chooseSession, useNavigation } from '../shell/navigation.ts';

/** Each under the one that started it. */
export function Subagents(props: { session: string; agent: string; exchanges: number }): ReactNode {
  const { session, agent, exchanges } = props;
  const chosen = useNavigation((navigation) => navigation.session?.subagent);
  const load = useCallback(() => client.subagents(session), [session]);
  const { value: subagents = [] } = useFetched(load, exchanges);
  // A parent counts only if it began earlier, so that no claim of an agent's can make a loop.
  const children = Map.groupBy(subagents, ({ parent }, index) =>
    subagents.slice(0, index).some(({ id }) => id === parent) ? parent : null,
  );

  const branch = (members: SubagentSummary[] | undefined): ReactNode =>
    members && (
      <ul className="subagents" aria-label="Subagents">
        {members.map(({ id, title, exchanges: count }) => (
          <li key={id}>
            <button
              className="session row"
              aria-current={id === chosen}
              title={title}
              onClick={() => chooseSession({ id: session, agent, subagent: id })}
            >
              <CornerDownRight />
              <bdi className="clip grow">{title}</bdi>
              <span className="muted">{count}</span>
            </button>
            {branch(children.get(id))}
          </li>
        ))}
      </ul>
    );
  return branch(children.get(null));
}

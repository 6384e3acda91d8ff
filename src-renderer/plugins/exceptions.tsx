import type { ReactNode } from 'react';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { KIND_LABELS } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';

export function Exceptions({ act }: { act: number }): ReactNode {
  const { value: exceptions, problem } = useFetched(client.exceptions, act);
  return (
    <Section title="Exceptions" about={exceptions?.length === 0 && 'None. Allow, on a stopped exchange, makes one.'}>
      <Problem>{problem}</Problem>
      {exceptions && exceptions.length > 0 && (
        <div className="card">
          {exceptions.map(({ id, agent, plugin, kind, exchange }) => (
            <div key={id} className="row">
              <p className="grow">
                <strong>{KIND_LABELS[kind]}</strong> <span className="muted">is not handed to</span> {plugin}{' '}
                <span className="muted">for</span> {agent}
              </p>
              <button className="button" onClick={() => select(exchange)}>
                Show
              </button>
              <ActionButton action={() => client.revoke(id)}>Revoke</ActionButton>
            </div>
          ))}
        </div>
      )}
    </Section>
  );
}

import { Anchor } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rehearsed, Tally } from '../../src-main/contract/rehearsal.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { sessionTitle } from '../sessions/names.ts';
import { chooseSession } from '../shell/navigation.ts';
import { Badge } from '../ui/badge.tsx';
import { ExchangeLink, Listing } from './listing.tsx';

const SESSIONS_NAMED = 500;
const loadSessions = (): ReturnType<typeof client.sessions> => client.sessions(SESSIONS_NAMED);

/** By guardrail and by session, with each side in columns of its own; then what could not be judged. */
export function Breakdown({ sides }: { sides: Rehearsed[] }): ReactNode {
  const { value: sessions = [] } = useFetched(loadSessions);
  const of = (side: number): string => (sides.length > 1 ? `${'AB'[side]}: ` : '');
  const columns = sides.flatMap((_, side) => [`${of(side)}Violations`, `${of(side)}Would stop`]);
  const figuresOf = (group: (Tally & { side: number })[]): string[] =>
    sides.flatMap((_, side) => {
      const { violations = 0, wouldStop = 0 } = group.find((each) => each.side === side) ?? {};
      return [violations.toLocaleString(), wouldStop.toLocaleString()];
    });
  const bySide = <Row,>(rowsOf: (side: Rehearsed) => Row[]): (Row & { side: number })[] =>
    sides.flatMap((each, side) => rowsOf(each).map((row) => ({ ...row, side })));

  return (
    <>
      <Listing
        headings={['Guardrail', ...columns]}
        figures={columns.length}
        rows={[
          ...Map.groupBy(
            bySide((side) => side.byGuardrail),
            ({ guardrail }) => guardrail,
          ),
        ]}
        cells={([guardrail, group]) => [guardrail, ...figuresOf(group)]}
      />
      <Listing
        headings={['Session', ...columns]}
        figures={columns.length}
        rows={[
          ...Map.groupBy(
            bySide((side) => side.bySession),
            ({ agent, session }) => `${agent} ${session}`,
          ).values(),
        ]}
        cells={(group) => {
          const { agent = '', session: id = null } = group[0] ?? {};
          const stuckUnder = group.filter(({ stuck }) => stuck);
          const whose = stuckUnder.length === sides.length ? '' : of(stuckUnder[0]?.side ?? 0);
          return [
            <div key="session" className="row">
              <button className="link clip" onClick={() => chooseSession({ id, agent })}>
                {sessionTitle(sessions.find((each) => each.id === id) ?? { id, title: '' })}
              </button>
              <span className="muted">{agent}</span>
              {stuckUnder.length > 0 && (
                <Badge icon={Anchor} tone="warning" look="dashed">{`${whose}would be stuck`}</Badge>
              )}
            </div>,
            ...figuresOf(group),
          ];
        }}
      />
      <Listing
        headings={['Unjudged', 'First', 'Exchanges']}
        figures={1}
        rows={bySide((side) => side.errors)}
        cells={({ side, plugin, reason, exchanges }) => [
          <>
            {of(side) + plugin}
            <small className="prose">{reason}</small>
          </>,
          <ExchangeLink key="first" id={exchanges[0] ?? ''} />,
          exchanges.length.toLocaleString(),
        ]}
      />
    </>
  );
}

import { Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ANSWERS, answerAt, standingVerdicts, type Verdict } from '../../src-main/contract/exchange.ts';
import type { ExchangeView } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { useConnection } from '../service/connection.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';

/** Offers an exception for the items that stopped an exchange. A plugin that merely failed names none. */
export function WayOut({ exchange }: { exchange: ExchangeView }): ReactNode {
  const act = useConnection(({ status }) => status?.act);
  const { value: exceptions } = useFetched(client.exceptions, act);
  if (!standingVerdicts(exchange).some(namesWhatItStopped)) return null;

  if (exceptions?.some((exception) => exception.exchange === exchange.id)) {
    return (
      <p className="row" role="status">
        <Check /> An exception is signed.{' '}
        {exchange.gate === 'model' ? 'Ask the agent to go on.' : 'Run the command again.'}
      </p>
    );
  }
  return (
    <div className="row">
      <p className="muted grow">A false alarm? Sign an exception for this exact content, for {exchange.agent}.</p>
      <ActionButton action={() => client.allow(exchange.id)}>Allow</ActionButton>
    </div>
  );
}

/** An agent sends a blocked prompt or result again with every later turn. */
export function Rewind({ exchange }: { exchange: ExchangeView }): ReactNode {
  const inHistory = standingVerdicts(exchange).some(
    (verdict) => verdict.stage === 'model.request' && namesWhatItStopped(verdict),
  );
  if (!inHistory) return null;
  return (
    <p className="row way-out">
      <Undo2 />
      <span>
        It stays in the agent’s history. To go on without it, <strong>{exchange.rewind}</strong>.
      </span>
    </p>
  );
}

/** What became of an armed block under Ask me. */
export function AskedNote({ exchange, verdict }: { exchange: ExchangeView; verdict: Verdict }): ReactNode {
  const answer = verdict.mode === 'enforce' && verdict.decision === 'block' && answerAt(exchange, verdict.stage);
  return answer && <p>{ANSWERS[answer]}</p>;
}

function namesWhatItStopped({ mode, decision, findings, omitted = [] }: Verdict): boolean {
  return mode === 'enforce' && ((decision === 'block' && findings.length > 0) || omitted.length > 0);
}

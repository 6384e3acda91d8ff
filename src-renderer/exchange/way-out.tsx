import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExchangeDetail, Verdict } from '../../src-main/contract/exchange.ts';
import { client } from '../service/client.ts';
import { useConnection } from '../service/connection.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';

/** Offers an exception for the items that stopped an exchange. A plugin that merely failed names none. */
export function WayOut({ exchange }: { exchange: ExchangeDetail }): ReactNode {
  const act = useConnection(({ status }) => status?.act);
  const { value: exceptions } = useFetched(client.exceptions, act);
  if (!exchange.verdicts.some(namesWhatItStopped)) return null;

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

function namesWhatItStopped({ mode, decision, findings, omitted = [] }: Verdict): boolean {
  return mode === 'enforce' && ((decision === 'block' && findings.length > 0) || omitted.length > 0);
}

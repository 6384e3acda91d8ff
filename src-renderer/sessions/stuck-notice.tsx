import { CirclePause, Undo2 } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { describeItem, type StuckSession } from '../../src-main/contract/asking.ts';
import type { Evidence, ExchangeView } from '../../src-main/contract/insight.ts';
import { Charge } from '../asking/held-item.tsx';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { ActionButton } from '../ui/action-button.tsx';
import '../asking/asking.css';

const CAUSES_SHOWN = 3;

export function StuckNotice({ stuck }: { stuck: StuckSession }): ReactNode {
  const { exchange, agent, causes, allowable, rewind } = stuck;
  const { value: view } = useFetched(useCallback(() => client.insight.view(exchange), [exchange]));
  return (
    <section className="stuck stack callout" data-tone="danger" aria-label="Stuck">
      <div className="row">
        <CirclePause />
        <p className="grow">
          <strong>This session is stuck.</strong> With every turn, {agent} resends what was stopped.
        </p>
        <button className="button" onClick={() => select(exchange)}>
          Show
        </button>
        {allowable && <ActionButton action={() => client.allow(exchange)}>Allow</ActionButton>}
      </div>
      {causes.slice(0, CAUSES_SHOWN).map((cause, index) => (
        <div key={index} className="held stack">
          <Charge
            objection={cause}
            what={describeItem(cause.item)}
            excerpt={view?.id === exchange ? excerptOf(view, cause) : null}
          />
        </div>
      ))}
      {causes.length > CAUSES_SHOWN && <p>And {plural(causes.length - CAUSES_SHOWN, 'more finding')}.</p>}
      <p className="row way-out">
        <Undo2 />
        <span>
          To go on without it, <strong>{rewind}</strong>.
          {allowable && ' Allow signs an exception for this exact content.'}
        </span>
      </p>
    </section>
  );
}

function excerptOf({ verdicts, evidence }: ExchangeView, cause: StuckSession['causes'][number]): Evidence['excerpt'] {
  const seat = verdicts.findIndex(({ stage, plugin }) => stage === 'model.request' && plugin === cause.plugin);
  const finding = verdicts[seat]?.findings.findIndex(
    ({ item, guardrail }) => item === cause.item.id && guardrail === cause.guardrail,
  );
  return evidence[seat]?.[finding ?? -1]?.excerpt ?? null;
}

import { X } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { formatDateTime } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { OutcomeLabel, StandingBadge } from '../ui/standing.tsx';
import { Conversation, Submitted } from './conversation.tsx';
import { HttpView } from './http-view.tsx';
import { Verdicts } from './verdicts.tsx';
import './exchange.css';

const TABS = ['Conversation', 'HTTP'] as const;
/** A hand-off or a push is neither. */
const SUBMISSION_TABS = { Conversation: 'Content', HTTP: 'Details' };

interface Props {
  id: string;
  /** The feed's live copy, if it holds one. Each change of it fetches the detail again. */
  row: ExchangeSummary | undefined;
}

export function ExchangePane({ id, row }: Props): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Conversation');
  const load = useCallback(() => client.exchange(id), [id]);
  const { value: detail, problem } = useFetched(load, row);
  // The detail wins: only it has been checked against the stored bodies.
  const summary = detail ?? row;

  return (
    <div className="exchange">
      <header>
        <div className="row">
          <h2 className="grow clip">{summary?.headline ?? id}</h2>
          <button className="icon-button" aria-label="Close" onClick={() => select(null)}>
            <X />
          </button>
        </div>
        {summary && (
          <div className="row">
            <StandingBadge standing={summary.standing} />
            <OutcomeLabel exchange={summary} />
            <span className="muted clip exchange-origin">
              {[summary.agent, summary.model, formatDateTime(summary.at)].filter(Boolean).join(' · ')}
            </span>
          </div>
        )}
        <nav className="tabs" aria-label="Views">
          {TABS.map((name) => (
            <button key={name} aria-current={name === tab || undefined} onClick={() => setTab(name)}>
              {summary && summary.gate !== 'model' ? SUBMISSION_TABS[name] : name}
            </button>
          ))}
        </nav>
      </header>
      <div key={tab} className="exchange-body stack">
        <Problem>{problem}</Problem>
        {detail && tab === 'HTTP' && <HttpView exchange={detail} />}
        {detail && tab === 'Conversation' && (
          <>
            <Verdicts exchange={detail} />
            {detail.gate === 'model' ? <Conversation exchange={detail} /> : <Submitted exchange={detail} />}
          </>
        )}
      </div>
    </div>
  );
}

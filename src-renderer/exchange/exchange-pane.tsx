import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { select } from '../shell/navigation.ts';
import { formatHeadline, formatWhen } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { OutcomeLabel, StandingBadge } from '../ui/standing.tsx';
import { ChangesView } from './changes-view.tsx';
import { HttpView } from './http-view.tsx';
import { Submitted, TurnView, WholeConversation } from './turn-view.tsx';
import { useExchange } from './use-exchange.ts';
import { Verdicts } from './verdicts.tsx';
import './exchange.css';

const MODEL_TABS = { 'This turn': TurnView, Conversation: WholeConversation, Changes: ChangesView, HTTP: HttpView };
/** A hand-off or a push has no turns, and is not HTTP. */
const SUBMISSION_TABS = { Content: Submitted, Details: HttpView };

interface Props {
  id: string;
  /** The feed's live copy, if it holds one. Each change of it fetches the detail again. */
  row: ExchangeSummary | undefined;
}

export function ExchangePane({ id, row }: Props): ReactNode {
  const [tab, setTab] = useState(0);
  const { value: detail, problem } = useExchange(id, row);
  // The detail wins: only it has been checked against the stored bodies.
  const summary = detail ?? row;
  const tabs = Object.entries(summary && summary.gate !== 'model' ? SUBMISSION_TABS : MODEL_TABS);
  const View = tabs[tab]?.[1] ?? HttpView;

  return (
    <div className="exchange">
      <header>
        <div className="row">
          <h2 className="grow clip" title={summary?.headline}>
            {summary ? formatHeadline(summary) : id}
          </h2>
          <button className="icon-button" aria-label="Close" onClick={() => select(null)}>
            <X />
          </button>
        </div>
        {summary && (
          <div className="row">
            <StandingBadge standing={summary.standing} questions={summary.questions} />
            <OutcomeLabel exchange={summary} />
            <span className="muted clip exchange-origin">
              {[summary.agent, summary.model, formatWhen(summary.at)].filter(Boolean).join(' · ')}
            </span>
          </div>
        )}
        <nav className="tabs" aria-label="Views">
          {tabs.map(([name], index) => (
            <button key={name} aria-current={index === tab || undefined} onClick={() => setTab(index)}>
              {name}
            </button>
          ))}
        </nav>
      </header>
      <div key={tab} className="exchange-body stack" tabIndex={0}>
        <Problem>{problem}</Problem>
        {!detail && !problem && <p className="muted loading">Reading the record…</p>}
        {detail && tab === 0 && <Verdicts exchange={detail} />}
        {detail && <View exchange={detail} />}
      </div>
    </div>
  );
}

import { useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { answerAt, type Seat, type Standing, type Verdict } from '../../src-main/contract/exchange.ts';
import type { ExchangeView } from '../../src-main/contract/insight.ts';
import { useMarkButtons, type MarkButtonFor } from '../figures/marks.tsx';
import { Fold } from '../ui/fold.tsx';
import { formatDuration } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { STANDING_STYLES, StandingBadge } from '../ui/standing.tsx';
import { FindingView } from './finding-view.tsx';
import { AskedNote, Rewind, WayOut } from './way-out.tsx';

const FINDINGS_AT_A_TIME = 5;
const GRAVEST_FIRST: Verdict['decision'][] = ['block', 'error', 'allow', 'skipped'];

export function Verdicts({ exchange }: { exchange: ExchangeView }): ReactNode {
  const { verdicts, awaiting, problem, stopMessage } = exchange;
  const markButton = useMarkButtons(exchange);
  if (verdicts.length + awaiting.length === 0 && problem === null && stopMessage === null) return null;
  const sorted = GRAVEST_FIRST.flatMap((decision) => verdicts.filter((verdict) => verdict.decision === decision));
  const view = (verdict: Verdict): ReactNode => (
    <VerdictView key={seatKey(verdict)} verdict={verdict} exchange={exchange} markButton={markButton} />
  );

  return (
    <section className="stack" aria-label="Verdicts">
      {problem !== null && (
        <p className="callout" data-tone="warning">
          <Sentence>{problem}</Sentence>
        </p>
      )}
      {sorted.filter(isGrave).map(view)}
      {stopMessage !== null && (
        <div className="card">
          <Rewind exchange={exchange} />
          <WayOut exchange={exchange} />
          <div className="stop-message">
            <Fold
              title={exchange.gate === 'model' ? 'What the agent was told' : 'What the command printed'}
              // After a block, it only repeats what stands above.
              startsOpen={!verdicts.some(({ decision, mode }) => decision === 'block' && mode === 'enforce')}
            >
              <LongText text={stopMessage} prose />
            </Fold>
          </div>
        </div>
      )}
      {sorted.filter((verdict) => !isGrave(verdict)).map(view)}
      {awaiting.map((seat) => (
        <SeatLine key={seatKey(seat)} seat={seat} standing="judging" />
      ))}
    </section>
  );
}

interface VerdictProps {
  verdict: Verdict;
  exchange: ExchangeView;
  markButton: MarkButtonFor;
}

function VerdictView({ verdict, exchange, markButton }: VerdictProps): ReactNode {
  const [shown, setShown] = useState(FINDINGS_AT_A_TIME);
  const { decision, reason, findings, violations = [], omitted = [], notRun = [] } = verdict;
  const standing = standingOf(verdict, exchange);
  const evidence = exchange.evidence[exchange.verdicts.indexOf(verdict)];
  const grave = isGrave(verdict);

  return (
    <div className={grave ? 'verdict stack callout' : 'verdict stack'} data-tone={STANDING_STYLES[standing].tone}>
      <SeatLine seat={verdict} standing={standing} ms={decision === 'skipped' ? undefined : verdict.ms} />
      {grave && reason !== '' && <strong>{reason}</strong>}
      {findings.slice(0, shown).map((finding, index) => (
        <FindingView
          key={index}
          finding={finding}
          verdictReason={reason}
          exchange={exchange.id}
          evidence={evidence?.[index]}
          action={markButton(violations.find((tag) => tag.findings.includes(index)))}
        />
      ))}
      {findings.length === 0 && markButton(violations[0])}
      {findings.length > shown && (
        <button className="link" onClick={() => setShown(shown + FINDINGS_AT_A_TIME)}>
          Show more findings ({findings.length - shown})
        </button>
      )}
      <AskedNote exchange={exchange} verdict={verdict} />
      {verdict.repeat && !exchange.questions && (
        <p className="muted">Reported before: the agent sent it again with its history.</p>
      )}
      {omitted.length > 0 && <p className="muted">Too large for this plugin: {plural(omitted.length, 'item')}.</p>}
      {notRun.length > 0 && <p className="muted">Not run, because the plan locks them: {notRun.join(', ')}.</p>}
    </div>
  );
}

function SeatLine({ seat, standing, ms }: { seat: Seat; standing: Standing; ms?: number }): ReactNode {
  return (
    <div className="row seat">
      <StandingBadge standing={standing} />
      <span className="clip">{seat.plugin}</span>
      <span className="muted">
        {seat.stage} · {seat.mode === 'enforce' ? 'armed' : 'observing'}
        {ms !== undefined && ` · ${formatDuration(ms)}`}
      </span>
    </div>
  );
}

function standingOf({ decision, mode, stage }: Verdict, exchange: ExchangeView): Standing {
  const answer = decision === 'block' && mode === 'enforce' && answerAt(exchange, stage);
  if (answer === 'waiting' || answer === 'allowed') return answer === 'waiting' ? 'waiting' : 'allowed_once';
  if (decision === 'block') return mode === 'enforce' ? 'blocked' : 'would_block';
  return ({ allow: 'allowed', error: 'unjudged', skipped: 'not_asked' } as const)[decision];
}

function isGrave({ decision }: Verdict): boolean {
  return decision === 'block' || decision === 'error';
}

function seatKey({ plugin, stage }: Seat): string {
  return `${plugin} ${stage}`;
}

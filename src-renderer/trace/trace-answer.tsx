import {
  ArrowDownLeft,
  ArrowUpRight,
  CircleHelp,
  GitBranch,
  Handshake,
  SearchX,
  ShieldCheck,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { FATE_LABELS, mayHaveLeft, type TraceReport, type Trail } from '../../src-main/contract/trace.ts';
import * as words from '../../src-main/contract/trace-words.ts';
import { chooseSession, select } from '../shell/navigation.ts';
import { Badge, type BadgeStyle } from '../ui/badge.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatDateTime } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { Sentence } from '../ui/sentence.tsx';

const STYLES: Record<TraceReport['answer'], BadgeStyle> = {
  sent: { icon: ArrowUpRight, tone: 'danger' },
  maybe_sent: { icon: CircleHelp, tone: 'warning' },
  pushed: { icon: GitBranch, tone: 'warning' },
  from_model: { icon: ArrowDownLeft, tone: 'quiet' },
  stopped: { icon: ShieldCheck, tone: 'good' },
  unsent: { icon: Unplug, tone: 'good' },
  handed_off: { icon: Handshake, tone: 'quiet' },
  not_found: { icon: SearchX, tone: 'quiet' },
};

export function TraceAnswer({ report }: { report: TraceReport }): ReactNode {
  const { answer, trails, searched, blindSpots } = report;
  const { title, detail } = words.answerInWords(report);
  const { icon: Icon, tone } = STYLES[answer];
  const since = searched.since === null ? '' : ` since ${formatDateTime(searched.since)}`;
  return (
    <>
      <div
        className="callout row trace-verdict"
        data-tone={words.hasHoles(report) && !mayHaveLeft(answer) ? 'doubt' : tone}
      >
        <Icon />
        <div className="grow">
          <h2>{title}</h2>
          <p>{detail}</p>
        </div>
      </div>
      {trails.map((trail, index) => (
        <TrailCard key={index} trail={trail} />
      ))}
      <Section
        title="Not searched"
        about={`The trace covered ${plural(searched.exchanges, 'exchange')}${since}. It cannot see into:`}
      >
        <ul className="trace-unsearched">
          {[...blindSpots.map(({ what }) => what), words.BEYOND_THE_RECORD].map((what) => (
            <li key={what}>
              <Sentence>{`${what}.`}</Sentence>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

function TrailCard({ trail }: { trail: Trail }): ReactNode {
  const { fate, agent, first, last, count } = trail;
  const exchangeLink = ({ id, at }: Trail['last']): ReactNode => (
    <button className="link" title={`Open exchange ${id}`} onClick={() => select(id)}>
      {formatDateTime(at)}
    </button>
  );
  const sessionLink = (
    <button className="link" onClick={() => chooseSession({ id: first.session, agent })}>
      <bdi>{[first.session, first.repo].filter(Boolean).join(' · ')}</bdi>
    </button>
  );
  return (
    <article className="card trace-trail">
      <header className="row">
        <h3 className="grow">{words.wayInWords(trail)}</h3>
        <span className="muted">{words.timesInWords(trail)}</span>
        <Badge {...STYLES[fate]}>{FATE_LABELS[fate]}</Badge>
      </header>
      <Facts
        facts={[
          ['First', exchangeLink(first)],
          ['In', <bdi key="place">{words.placeInWords(first)}</bdi>],
          [words.callLabel(first), first.call && <code>{first.call}</code>],
          ['Session', first.session && sessionLink],
          ['Last', count > 1 ? exchangeLink(last) : null],
        ]}
      />
    </article>
  );
}

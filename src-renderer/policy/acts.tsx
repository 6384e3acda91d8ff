import { Check, FilePen, Pin, PinOff, RotateCcw, Shield, ShieldOff, Undo2, type LucideIcon } from 'lucide-react';
import { createElement, useState, type ReactNode } from 'react';
import type { ActSummary, Status } from '../../src-main/contract/api.ts';
import { inWords } from '../plugins/settings/schema.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { shortDigest } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';

const ACTS_AT_A_TIME = 20;
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' });

/** By the verb that a summary starts with. */
const ICONS = new Map<string | undefined, LucideIcon>([
  ['Arm', Shield],
  ['Disarm', ShieldOff],
  ['Pin', Pin],
  ['Re-pin', Pin],
  ['Unpin', PinOff],
  ['Allow', Check],
  ['Revoke', Undo2],
  ['Reset', RotateCcw],
]);

export function Acts({ status }: { status: Status }): ReactNode {
  const { value, problem } = useFetched(client.acts, status);
  const [shown, setShown] = useState(ACTS_AT_A_TIME);
  const acts = value?.toSorted((a, b) => b.seq - a.seq) ?? [];
  const days = Map.groupBy(acts.slice(0, shown), ({ at }) => day.format(new Date(at)));

  return (
    <Section
      title="History"
      about={`Each change is an act: signed, and chained to the one before. ${value?.length === 0 ? 'There is none yet.' : ''}`}
    >
      <Problem>{problem}</Problem>
      {[...days].map(([date, ofDay]) => (
        <div key={date} className="card acts">
          <h3>{date}</h3>
          <ol>
            {ofDay.map((act) => (
              <Act key={act.seq} act={act} inForce={act.seq === status.act && status.actsProblem === null} />
            ))}
          </ol>
        </div>
      ))}
      {acts.length > shown && (
        <button className="link" onClick={() => setShown(shown + 5 * ACTS_AT_A_TIME)}>
          Show older acts ({acts.length - shown})
        </button>
      )}
    </Section>
  );
}

function Act({
  act: { seq, at, hash, summary, rehearsal },
  inForce,
}: {
  act: ActSummary;
  inForce: boolean;
}): ReactNode {
  const icon = createElement(ICONS.get(summary.split(' ', 1)[0]) ?? FilePen);
  const [, words = summary, exchange] = /^(Allow .* of exchange )([a-z]+)$/.exec(summary) ?? [];
  return (
    <li>
      <time className="muted" dateTime={at}>
        {clock.format(new Date(at))}
      </time>
      {icon}
      <span>
        {words.replace(
          /^Set (defaultGuardrails|failMode) /,
          (_, key: string) => `Set the ${inWords(key).toLowerCase()} `,
        )}
        {exchange && (
          <button className="link" onClick={() => select(exchange)}>
            {exchange}
          </button>
        )}{' '}
        {inForce && <span className="in-force">in force</span>}
        {rehearsal && <p className="muted">Rehearsal, {rehearsal.line}</p>}
      </span>
      <code className="muted" title={`Act ${seq}, ${hash}`}>
        #{seq} {shortDigest(hash)}
      </code>
    </li>
  );
}

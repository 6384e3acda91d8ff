import { Shrink } from 'lucide-react';
import { useCallback, useMemo, type ReactNode } from 'react';
import { byteSize, plural } from '../../src-main/contract/amounts.ts';
import type { Change, ExchangeView, Extent, TurnChanges } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { Facts } from '../ui/facts.tsx';
import { formatDuration, KIND_LABELS } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { diffLines } from './edits/diff-lines.ts';
import { DiffView } from './edits/diff-view.tsx';
import { Section } from './section.tsx';

const GROUPS = ['System prompt', 'Tools', 'History'] as const;

/** This request against the previous turn's. */
export function ChangesView({ exchange }: { exchange: ExchangeView }): ReactNode {
  const { id } = exchange;
  const { value: turn, problem } = useFetched(useCallback(() => client.insight.changes(id), [id]));
  if (turn === undefined) return <Problem>{problem}</Problem>;
  if (turn === null) return <p className="muted">{whyNoPrevious(exchange)}</p>;

  const { changes, total, compacted, history } = turn;
  const groups = Object.groupBy(changes, groupOf);
  return (
    <>
      {compacted && (
        <p className="callout row" data-tone="warning">
          <Shrink />
          <span>
            <strong>Compacted.</strong> A summary replaced {formatExtent(history.dropped)} of the history.
          </span>
        </p>
      )}
      <Overview exchange={exchange} turn={turn} />
      {GROUPS.map(
        (title) =>
          groups[title] && (
            <Section key={title} title={title}>
              {groups[title].map((change, index) => (
                <ChangeView key={index} change={change} />
              ))}
            </Section>
          ),
      )}
      {total > changes.length && <p className="muted">And {plural(total - changes.length, 'more change')}.</p>}
      {total === 0 && <p className="muted">Nothing that was sent before has changed. This turn only adds to it.</p>}
    </>
  );
}

function Overview({ exchange, turn }: { exchange: ExchangeView; turn: TurnChanges }): ReactNode {
  const { previous, history } = turn;
  const against = (
    <>
      <button className="link" onClick={() => select(previous.id)}>
        The previous turn
      </button>
      , {formatDuration(Date.parse(exchange.at) - Date.parse(previous.at))} earlier
    </>
  );
  return (
    <Facts
      facts={[
        ['Against', against],
        ['Model', previous.model === exchange.model ? null : `${previous.model} → ${exchange.model}`],
        ['Messages kept', formatExtent(history.kept)],
        ['Dropped', history.dropped.items > 0 ? formatExtent(history.dropped) : null],
        ['Added', formatExtent(history.added)],
      ]}
    />
  );
}

export function ChangeView({ change }: { change: Change }): ReactNode {
  const { before, after, how, narrowed } = change;
  const lines = useMemo(() => diffLines(before, after), [before, after]);
  return <DiffView title={nameOf(change)} note={narrowed ? `${how}, shown in part` : how} lines={lines} />;
}

export function nameOf(change: Change): string {
  const { kind, name, turn } = change;
  if (groupOf(change) === 'System prompt') return 'System prompt';
  return [KIND_LABELS[kind], name, turn !== undefined && `in turn ${turn}`].filter(Boolean).join(' ');
}

function groupOf({ kind, turn }: Change): (typeof GROUPS)[number] {
  if (kind === 'tool_definition') return 'Tools';
  return kind === 'system' && turn === undefined ? 'System prompt' : 'History';
}

function formatExtent({ items, bytes }: Extent): string {
  return items === 0 ? 'None' : `${plural(items, 'item')} (${byteSize(bytes)})`;
}

function whyNoPrevious({ session, sideCall }: ExchangeView): string {
  if (sideCall !== null) return 'This is a side call, and no turn of a conversation.';
  if (session === null) return 'This request names no session, so it has no previous turn to compare with.';
  return 'This is the first turn of its conversation.';
}

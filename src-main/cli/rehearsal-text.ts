import { CHECK_LABELS, type ProtectionTest } from '../contract/protection.ts';
import { countsOf, describeCounts } from '../contract/rehearsal.ts';
import type { Backtest, Forecast, Rehearsed, Stop } from '../contract/rehearsal.ts';
import { plural, table } from './output.ts';

const ROWS_SHOWN = 20;

export function describeBacktest(backtest: Backtest, most = ROWS_SHOWN): string {
  const { against, comparison, notJudged, notReplayable } = backtest;
  const section = (heading: string[], rows: string[][]): string[] => {
    const more = rows.length > most ? `\nand ${rows.length - most} more; --all lists them` : '';
    return rows.length > 0 ? [table([heading, ...rows.slice(0, most)]) + more] : [];
  };
  const stops = (title: string, listed: Stop[]): string[] =>
    section([title, 'When', 'Agent', 'Stage', 'By', 'Reason'], listed.toReversed().map(stopRow));
  const side = (rehearsed: Rehearsed, name: string): string[] => [
    `${name}${rehearsed.label}: ${describeCounts(countsOf(backtest, rehearsed))}. ${plural(rehearsed.violations, 'violation')}.`,
    ...section(
      ['Guardrail', 'Violations', 'Would stop'],
      rehearsed.byGuardrail.map(({ guardrail, violations, wouldStop }) => [guardrail, `${violations}`, `${wouldStop}`]),
    ),
    ...section(
      ['Session', 'Agent', 'Violations', 'Would stop', ''],
      rehearsed.bySession.map(({ session, agent, violations, wouldStop, stuck }) => [
        session ?? 'none',
        agent,
        `${violations}`,
        `${wouldStop}`,
        stuck ? 'would be stuck' : '',
      ]),
    ),
    ...section(
      ['Unjudged', 'Plugin', 'First', 'Reason'],
      rehearsed.errors.map(({ exchanges, plugin, reason }) => [
        `${exchanges.length}`,
        plugin,
        exchanges[0] ?? '',
        reason,
      ]),
    ),
  ];
  const among = (ids: string[], { stops: all }: Rehearsed): Stop[] => {
    const wanted = new Set(ids);
    return all.filter(({ id }) => wanted.has(id));
  };

  const body =
    against && comparison
      ? [
          ...side(backtest, 'A, '),
          ...side(against, 'B, '),
          `Only A stops ${comparison.onlyA.length}, only B ${comparison.onlyB.length}, both ${comparison.both.length}.`,
          ...stops('Only A', among(comparison.onlyA, backtest)),
          ...stops('Only B', among(comparison.onlyB, against)),
          ...stops('Both', among(comparison.both, backtest)),
        ]
      : [...side(backtest, ''), ...stops('Would stop', backtest.stops)];
  return [
    ...body,
    ...section(
      ['Not replayable (erased, edited or lost)'],
      notReplayable.map((id) => [id]),
    ),
    ...(notJudged > 0 ? [`Never judged, such as model lists and refused requests: ${notJudged}.`] : []),
  ].join('\n\n');
}

function stopRow({ id, at, agent, stage, decision, guardrail, reason, resent }: Stop): string[] {
  const mark = decision === 'error' ? ' (unjudged)' : resent ? ' (resent)' : '';
  return [id, at.slice(0, 19) + 'Z', agent, stage, guardrail + mark, reason];
}

export function describeProtection({ summary, checks, agent }: ProtectionTest): string {
  const rows = checks.map(({ plugin, stage, guardrail, result, detail, exchange }) => [
    stage,
    guardrail === null ? plugin : `${plugin}/${guardrail}`,
    CHECK_LABELS[result],
    exchange ?? '',
    detail,
  ]);
  return `${table(rows)}\n\n${summary} Tested with ${agent === null ? 'the default guardrails' : `the guardrails of ${agent}`}.`;
}

/** What an arming act recorded. */
export function describeRehearsal(rehearsal: Forecast | undefined): string[] {
  if (!rehearsal) return [];
  const advice = rehearsal.result?.stale === false ? [] : ['For a fresh result, run `gatehouse arm --dry-run`.'];
  return [`Rehearsal, ${rehearsal.line}.`, ...advice];
}

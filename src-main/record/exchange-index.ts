/** The `exchanges` table holds nothing of its own: each row follows from the entries, and serves filters. */

import type { ExchangeSummary } from '../contract/exchange.ts';

export interface IndexRow {
  seq: number;
  id: string;
  at: number;
  agent: string;
  session: string | null;
  repo: string | null;
  model: string | null;
  status: number | null;
  outcome: string;
  unfinished: number;
  /** Lines of `field:value`, for the fields of which an exchange has several. */
  tags: string;
  run: string | null;
  subagent: string | null;
  standing: string;
}

export const PUT_INDEX_ROW = `
  INSERT INTO exchanges VALUES (
    :seq, :id, :at, :agent, :session, :repo, :model, :status, :outcome, :unfinished, :tags, :run, :subagent, :standing
  )
  ON CONFLICT (seq) DO UPDATE
  SET status = :status, outcome = :outcome, unfinished = :unfinished, tags = :tags, standing = :standing`;

export function tag(field: string, value: string): string {
  return `\n${field}:${value.toLowerCase().replaceAll('\n', ' ').toWellFormed()}\n`;
}

export function indexRow(summary: ExchangeSummary): IndexRow {
  const { seq, id, agent, session, repo, model, status, outcome, verdicts, run, standing } = summary;
  const asked = verdicts.filter(({ decision }) => decision !== 'skipped');
  const guardrails = asked.flatMap(({ plugin, findings }) =>
    findings.flatMap(({ guardrail }) => (guardrail === undefined ? [] : [guardrail, `${plugin}/${guardrail}`])),
  );
  const tags = [
    tag('verdict', standing),
    ...(summary.questions?.some(({ answer }) => answer === 'allowed') ? [tag('verdict', 'allowed_once')] : []),
    ...verdicts.filter(({ decision }) => decision !== 'allow').map(({ decision }) => tag('verdict', decision)),
    ...asked.map(({ stage }) => tag('stage', stage)),
    ...(summary.gate === 'model' ? [] : [tag('stage', summary.gate)]),
    ...guardrails.map((guardrail) => tag('guardrail', guardrail)),
    ...summary.tools.map((tool) => tag('tool', tool)),
  ];
  const unfinished = Number(outcome === 'pending' || summary.awaiting.length > 0);
  const at = Date.parse(summary.at);
  const place = { agent, session, run, subagent: summary.subagent?.id ?? null, repo };
  return { seq, id, at, ...place, model, status, outcome, standing, unfinished, tags: [...new Set(tags)].join('') };
}

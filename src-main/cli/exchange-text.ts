import {
  ANSWERS,
  standingLabel,
  type ExchangeDetail,
  type ExchangeSummary,
  type Item,
  type Verdict,
} from '../contract/exchange.ts';
import { printable } from '../contract/printable.ts';
import { byteSize, table } from './output.ts';

const PREVIEW = 80;

/** Local time, spelt so that it sorts. */
export function localTime(at: string): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19).replace('T', ' ') ?? at;
}

export function describeSummary(exchange: ExchangeSummary): string {
  const { at, id, agent, status, outcome, headline } = exchange;
  const columns = [
    localTime(at),
    id,
    agent.padEnd(8),
    String(status ?? '---'),
    outcome.padEnd(11),
    standingLabel(exchange).padEnd(11),
  ];
  return printable([...columns, headline].join('  '));
}

export function describeDetail(exchange: ExchangeDetail): string {
  const { id, request, response, usage, verdicts, awaiting } = exchange;
  const tokens =
    usage &&
    `${usage.input} in, ${usage.output} out, ${usage.cacheRead} read from cache, ${usage.cacheWrite} written to it`;
  const facts = Object.entries({
    Exchange: `${id}, ${localTime(exchange.at)}`,
    Outcome: [
      exchange.outcome,
      standingLabel(exchange),
      exchange.status && `status ${exchange.status}`,
      exchange.durationMs !== null && `${exchange.durationMs} ms`,
    ]
      .filter(Boolean)
      .join(', '),
    Agent: exchange.agent,
    Session: exchange.session,
    Folder: exchange.repo,
    Request: `${exchange.method} ${exchange.upstream?.replace(/\/$/, '') ?? ''}${exchange.path}`,
    Model: exchange.model,
    Tokens: tokens,
    Added: exchange.additions.join(', '),
    'Ask me': exchange.questions?.map(({ stage, answer }) => `${stage}: ${ANSWERS[answer]}`).join(' '),
    Erased: (request.erased ?? response?.erased) && 'Something was erased from it, so it is not as it was sent.',
    Problem: exchange.problem,
    'Agent saw': exchange.stopMessage,
  }).flatMap(([label, value]) => (value ? [[label, value]] : []));

  const pending = awaiting.map(({ stage, plugin, mode }) => [`  ${stage}`, plugin, mode, 'judging']);
  const sections = [
    table(facts),
    verdicts.length + pending.length > 0 && `Verdicts\n${table([...verdicts.flatMap(verdictRows), ...pending])}`,
    `Request, ${byteSize(request.size)}\n${itemRows(request.items)}`,
    response && `Reply, status ${response.status}, ${byteSize(response.size)}\n${itemRows(response.items)}`,
  ];
  return sections.flatMap((section) => (section ? [section.trimEnd()] : [])).join('\n\n');
}

function verdictRows({
  stage,
  plugin,
  mode,
  decision,
  reason,
  findings,
  omitted = [],
  notRun = [],
}: Verdict): string[][] {
  const details = [
    ...findings.map((each) => `item ${each.item}: ${[each.guardrail, each.reason].filter(Boolean).join(', ')}`),
    ...omitted.map((item) => `item ${item}: left out for its size`),
    ...notRun.map((guardrail) => `${guardrail}: not run, as the plan locks it`),
  ];
  return [[`  ${stage}`, plugin, mode, decision, reason], ...details.map((detail) => ['', '', '', '', detail])];
}

function itemRows(items: readonly Item[]): string {
  return table(
    items.map(({ id, kind, name, size, text }) => {
      const start = text.slice(0, PREVIEW).replace(/\s+/g, ' ').toWellFormed();
      return [`  ${id}`, kind, name?.slice(0, 30) ?? '', byteSize(size), text.length > PREVIEW ? `${start}…` : start];
    }),
  );
}

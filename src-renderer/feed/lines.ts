import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { isFlagged } from '../../src-main/contract/sessions.ts';

const DEEPEST = 4;

/** One row of the list. */
export interface Line {
  exchange: ExchangeSummary;
  /** How large the result of its call was, once the next request has brought that. */
  resultSize: string | null;
  /** 0 in a session's own conversation, 1 in its subagents, 2 in theirs. */
  depth: number;
  /** How many side calls are folded into this turn, and whether they are shown all the same. */
  sideCalls: number;
  unfolded: boolean;
}

export interface Folding {
  /** Under a typed filter every match is shown. */
  folds: boolean;
  unfolded: ReadonlySet<string>;
  selected: string | null;
}

/** Lays out rows, newest first. */
export function linesOf(rows: readonly ExchangeSummary[], { folds, unfolded, selected }: Folding): Line[] {
  const parents = new Map(rows.flatMap(({ subagent }) => (subagent ? [[subagent.id, subagent.parent] as const] : [])));
  const lines = rows.map((exchange): Line => {
    const depth = depthOf(exchange.subagent?.id, parents);
    return { exchange, resultSize: null, depth, sideCalls: 0, unfolded: unfolded.has(exchange.id) };
  });
  addResults(lines);
  const hosts = folds ? hostsOf(lines) : new Map<Line, Line>();
  for (const host of hosts.values()) host.sideCalls++;
  return lines.filter((line) => (hosts.get(line)?.unfolded ?? true) || line.exchange.id === selected);
}

/** Trouble is never folded away, and neither is compaction, which rewrites the conversation. */
function isFoldable({ sideCall, standing, outcome, status, questions }: ExchangeSummary): boolean {
  if (sideCall === null || sideCall === 'compaction' || isFlagged(standing) || questions) return false;
  // Agents probe for endpoints and WebSockets, and expect to be refused.
  const refused = status !== null && status >= 400 && sideCall !== 'set_up';
  return !refused && (outcome === 'forwarded' || outcome === 'pending');
}

/** A side call folds into the turn before it in its session, else the one after. With neither, it has its own row. */
function hostsOf(lines: readonly Line[]): Map<Line, Line> {
  const hosts = new Map<Line, Line>();
  for (const order of [lines, lines.toReversed()]) {
    const lastTurn = new Map<string, Line>();
    for (const line of order) {
      const { agent, session, run, sideCall, gate } = line.exchange;
      const host = lastTurn.get(session ?? agent);
      if (sideCall === null && gate === 'model') {
        lastTurn.set(session ?? agent, line);
        // What an agent sends before it has a session is recorded under its run.
        if (run !== null) lastTurn.set(run, line);
      } else if (host && isFoldable(line.exchange)) hosts.set(line, host);
    }
  }
  return hosts;
}

function addResults(lines: readonly Line[]): void {
  const nextCause = new Map<string, ExchangeSummary['cause']>();
  for (const line of lines) {
    const { agent, session, subagent, sideCall, headline, cause } = line.exchange;
    if (sideCall !== null) continue;
    const thread = `${session ?? agent}\n${subagent?.id ?? ''}`;
    const next = nextCause.get(thread);
    const answersIt = next?.kind === 'result' && next.headline.startsWith(`${headline}, `);
    // The size of "File written" would be taken for the file's.
    if (answersIt && !/^(Write|Edit|Plan:) /.test(headline)) line.resultSize = next.headline.slice(headline.length + 2);
    nextCause.set(thread, cause);
  }
}

function depthOf(subagent: string | undefined, parents: ReadonlyMap<string, string | null>): number {
  let depth = 0;
  for (let id = subagent; id !== undefined && depth < DEEPEST; id = parents.get(id) ?? undefined) depth++;
  return depth;
}

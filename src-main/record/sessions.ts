import type { Database } from 'better-sqlite3';
import type { ExchangeSummary } from '../contract/exchange.ts';
import { isFlagged, type SessionSummary, type SubagentSummary } from '../contract/sessions.ts';
import type { IndexRow } from './exchange-index.ts';
import type { Group } from './session-groups.ts';

/** A session's first prompt is looked for among this many of its first exchanges. */
const OPENING_EXCHANGES = 12;
const MOST_SUBAGENTS = 200;

interface Source {
  db: Database;
  load(index: IndexRow): { summary(): ExchangeSummary };
}

interface Tally extends Pick<SessionSummary, 'id' | 'agent' | 'runs' | 'exchanges' | 'flagged'> {
  first: number;
  last: number;
}

/** The most recently active sessions first. */
export function listSessions(source: Source, groups: Group[], limit: number): SessionSummary[] {
  const summaryAt = summaryReader(source);
  const opening = source.db
    .prepare<[string, number], number>('SELECT seq FROM exchanges WHERE session = ? ORDER BY seq LIMIT ?')
    .pluck();

  const newest = tally(groups).toSorted((a, b) => b.last - a.last);
  return newest.slice(0, limit).map(({ first, last, ...counts }) => {
    const [started, latest] = [summaryAt(first), summaryAt(last)];
    const title = counts.id === null ? '' : firstPrompt(opening.all(counts.id, OPENING_EXCHANGES), summaryAt);
    const { repo, branch } = latest.repo === null ? started : latest;
    return { ...counts, repo, branch, title: title ?? started.headline, startedAt: started.at, lastAt: latest.at };
  });
}

/** In the order in which they began. */
export function listSubagents(source: Source, session: string): SubagentSummary[] {
  const summaryAt = summaryReader(source);
  return source.db
    .prepare<[string, number], { id: string; first: number; exchanges: number }>(
      `SELECT subagent AS id, min(seq) AS first, count(*) AS exchanges FROM exchanges
       WHERE session = ? AND subagent NOTNULL GROUP BY subagent ORDER BY first DESC LIMIT ?`,
    )
    .all(session, MOST_SUBAGENTS)
    .toReversed()
    .map(({ id, first, exchanges }) => {
      const { subagent, cause, headline } = summaryAt(first);
      return { id, parent: subagent?.parent ?? null, title: cause?.headline ?? headline, exchanges };
    });
}

/** What names no session is recorded under its run, as a hand-off is. It joins the first session of that run. */
function tally(groups: Group[]): Tally[] {
  const sessionOfRun = new Map<string | null, string | null>();
  for (const { session, run } of groups.toSorted((a, b) => b.first - a.first))
    if (run !== null && session !== run) sessionOfRun.set(run, session);

  const tallies = new Map<string, Tally>();
  for (const { session, agent, standing, count, first, last } of groups) {
    const id = sessionOfRun.get(session) ?? session;
    const key = id === null ? `agent ${agent}` : `session ${id}`;
    const flagged = { blocked: 0, would_block: 0, unjudged: 0 };
    const sum = tallies.get(key) ?? { id, agent, runs: [], exchanges: 0, flagged, first, last };
    if (session !== null && session !== id && !sum.runs.includes(session)) sum.runs.push(session);
    sum.exchanges += count;
    if (isFlagged(standing)) sum.flagged[standing] += count;
    tallies.set(key, Object.assign(sum, { first: Math.min(sum.first, first), last: Math.max(sum.last, last) }));
  }
  return [...tallies.values()];
}

function firstPrompt(seqs: number[], summaryAt: (seq: number) => ExchangeSummary): string | undefined {
  for (const seq of seqs) {
    const { cause, sideCall, subagent } = summaryAt(seq);
    if (cause?.kind === 'prompt' && !sideCall && !subagent) return cause.headline;
  }
  return undefined;
}

function summaryReader(source: Source): (seq: number) => ExchangeSummary {
  const select = source.db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ?');
  return (seq) => source.load(select.get(seq) as IndexRow).summary();
}

/** Sums up a replay. Pure. */

import type { Backtest, Rehearsed, Stop, Tally } from '../contract/rehearsal.ts';
import type { Explained } from './panel.ts';
import { armedIn, sessionKey, stopOf, stuckSessions, type Replayed } from './replayed.ts';
import type { Contender } from './subjects.ts';

export interface Run {
  contender: Contender;
  /** Oldest first. */
  replayed: Replayed<Explained>[];
}

export function reportOn(a: Run, b: Run | undefined, now: number): Backtest {
  const report: Backtest = {
    exchanges: a.replayed.length,
    notJudged: a.replayed.filter(({ state }) => state === 'not_judged').length,
    notReplayable: a.replayed.filter(({ state }) => state === 'not_replayable').map(({ id }) => id),
    ...rehearsed(a, now),
  };
  if (!b) return report;
  const against = rehearsed(b, now);
  const [inA, inB] = [new Set(report.wouldStop), new Set(against.wouldStop)];
  const comparison = {
    onlyA: report.wouldStop.filter((id) => !inB.has(id)),
    onlyB: against.wouldStop.filter((id) => !inA.has(id)),
    both: report.wouldStop.filter((id) => inB.has(id)),
  };
  return { ...report, against, comparison };
}

function rehearsed({ contender: { label, policy }, replayed }: Run, now: number): Rehearsed {
  const seen = new Set<string>();
  const stops: Stop[] = [];
  const unjudged: string[] = [];
  const guardrails = new Groups<{ guardrail: string }>();
  const sessions = new Groups<{ agent: string; session: string | null; stuck: boolean }>();
  const errors = new Groups<{ plugin: string; reason: string }>();
  const stuck = stuckSessions(policy, replayed, now);

  for (const exchange of replayed) {
    const armed = armedIn(policy, exchange);
    if (armed.length === 0) continue;
    const { id, agent, session } = exchange;
    const stop = stopOf(policy, exchange);
    const violations = armed.flatMap((objection) => objection.violations);
    const fresh = stop?.violations.find(({ key }) => !seen.has(key));
    const resent = stop?.decision === 'block' && violations.every(({ key }) => seen.has(key));

    if (stop || violations.length > 0) {
      const ofSession = sessions.of(sessionKey(exchange), { agent, session, stuck: stuck.has(sessionKey(exchange)) });
      if (stop) ofSession.exchanges.add(id);
      for (const { key, guardrail } of violations) {
        const ofGuardrail = guardrails.of(guardrail, { guardrail });
        for (const keys of [seen, ofSession.violations, ofGuardrail.violations]) keys.add(key);
        if (stop) ofGuardrail.exchanges.add(id);
      }
    }
    const failed = armed.filter(({ decision }) => decision === 'error');
    if (failed.length > 0) unjudged.push(id);
    for (const { plugin, reason } of failed) errors.of(`${plugin} ${reason}`, { plugin, reason }).exchanges.add(id);
    if (!stop) continue;
    const { stage, decision } = stop;
    const { guardrail, reason } = fresh ?? stop.violations[0] ?? { guardrail: stop.plugin, reason: stop.reason };
    stops.push({
      id,
      at: new Date(exchange.at).toISOString(),
      agent,
      session,
      stage,
      decision,
      guardrail,
      reason,
      resent,
    });
  }

  return {
    label,
    wouldStop: stops.map(({ id }) => id),
    unjudged,
    violations: seen.size,
    stuck: stuck.size,
    stops,
    byGuardrail: guardrails.tallies(),
    bySession: sessions.tallies().toSorted((a, b) => Number(b.stuck) - Number(a.stuck)),
    errors: errors.largestFirst().map(({ about, exchanges }) => ({ ...about, exchanges: [...exchanges] })),
  };
}

interface Group<About> {
  about: About;
  violations: Set<string>;
  exchanges: Set<string>;
}

class Groups<About> {
  readonly #groups = new Map<string, Group<About>>();

  of(key: string, about: About): Group<About> {
    return this.#groups.getOrInsertComputed(key, () => ({ about, violations: new Set(), exchanges: new Set() }));
  }

  largestFirst(): Group<About>[] {
    return [...this.#groups.values()].toSorted((a, b) => b.exchanges.size - a.exchanges.size);
  }

  tallies(): (About & Tally)[] {
    return this.largestFirst().map(({ about, violations, exchanges }) => ({
      ...about,
      violations: violations.size,
      wouldStop: exchanges.size,
    }));
  }
}

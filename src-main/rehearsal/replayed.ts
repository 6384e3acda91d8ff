/** What a replay found, and what follows from it under a policy. Pure. */

import type { ExchangeSummary, Verdict } from '../contract/exchange.ts';
import type { Policy } from '../contract/policy.ts';
import type { Counts } from '../contract/rehearsal.ts';
import { stoppingVerdict } from '../judge/decide.ts';

const LIVE_MS = 30 * 60_000;

/** `always` is for a call in a cut reply, which no `failMode` releases. `never` is for a reply whose agent had left. */
export type Stopping = 'by_fail_mode' | 'always' | 'never';

/** A verdict other than an allow, without its text. */
export interface Objection extends Pick<Verdict, 'stage' | 'plugin'> {
  decision: 'block' | 'error';
  stopping: Stopping;
  /** It is about an item, which a conversation resends. */
  namesItem: boolean;
}

export interface Replayed<Kind extends Objection = Objection> extends Pick<
  ExchangeSummary,
  'seq' | 'id' | 'agent' | 'session'
> {
  at: number;
  state: 'judged' | 'not_judged' | 'not_replayable';
  /** A request of the session's own conversation: no side call, and no subagent's. */
  isTurn: boolean;
  /** Its reply was still to come. */
  pending: boolean;
  objections: Kind[];
}

export function objectionOf(verdict: Verdict, stopping: Stopping): Objection | undefined {
  const { stage, plugin, decision, findings, omitted = [] } = verdict;
  if (decision !== 'block' && decision !== 'error') return undefined;
  return { stage, plugin, decision, stopping, namesItem: (decision === 'block' ? findings : omitted).length > 0 };
}

export function isTurn({ gate, sideCall, subagent }: Pick<ExchangeSummary, 'gate' | 'sideCall' | 'subagent'>): boolean {
  return gate === 'model' && sideCall === null && subagent === null;
}

export const sessionKey = ({ agent, session }: Pick<Replayed, 'agent' | 'session'>): string => `${agent} ${session}`;

export function armedIn<Kind extends Objection>(policy: Policy, { objections }: Replayed<Kind>): Kind[] {
  return objections.filter(({ plugin, stage }) =>
    policy.plugins.some(({ alias, armed }) => alias === plugin && armed.includes(stage)),
  );
}

/** The objection that stops an exchange. A request is decided before its reply. */
export function stopOf<Kind extends Objection>(policy: Policy, replayed: Replayed<Kind>): Kind | undefined {
  const armed = armedIn(policy, replayed).filter(({ stopping }) => stopping !== 'never');
  for (const ofStage of Map.groupBy(armed, ({ stage }) => stage).values()) {
    const verdicts = ofStage.map((each): Verdict => ({ ...each, mode: 'enforce', reason: '', findings: [], ms: 0 }));
    const stop = stoppingVerdict(verdicts, ofStage[0]?.stopping === 'always' ? 'closed' : policy.failMode);
    if (stop) return ofStage[verdicts.indexOf(stop)];
  }
  return undefined;
}

/** The newest turn of each session that is live. */
export function newestTurns(all: readonly Replayed[], now: number): Replayed[] {
  const live = new Set(all.filter(({ at, session }) => session !== null && at >= now - LIVE_MS).map(sessionKey));
  const newest = new Map<string, Replayed>();
  for (const each of live.size > 0 ? all : []) {
    const key = sessionKey(each);
    if (each.isTurn && live.has(key) && each.seq > (newest.get(key)?.seq ?? 0)) newest.set(key, each);
  }
  return [...newest.values()];
}

const isToRequest = ({ stage }: Objection): boolean => stage === 'model.request';

/** The live sessions whose newest turn would be stopped for an item of its history, by `sessionKey`. */
export function stuckSessions(policy: Policy, all: readonly Replayed[], now: number): Set<string> {
  const stopsHistory = (turn: Replayed): boolean => {
    const stop = stopOf(policy, turn);
    return stop !== undefined && isToRequest(stop) && stop.namesItem;
  };
  // An open window asks every few seconds, on the proxy's thread, and few sessions have any objection.
  const suspects = new Set(all.filter(({ objections }) => objections.some(isToRequest)).map(({ session }) => session));
  const theirs = all.filter(({ session }) => suspects.has(session));
  return new Set(newestTurns(theirs, now).filter(stopsHistory).map(sessionKey));
}

export function countUnder(policy: Policy, all: readonly Replayed[], now: number): Counts {
  const objected = all.filter(({ objections }) => objections.length > 0);
  return {
    exchanges: all.length,
    wouldStop: objected.filter((each) => stopOf(policy, each)).length,
    unjudged: objected.filter((each) => armedIn(policy, each).some(({ decision }) => decision === 'error')).length,
    notReplayable: all.filter(({ state }) => state === 'not_replayable').length,
    stuck: stuckSessions(policy, all, now).size,
  };
}

import { useEffect } from 'react';
import { create } from 'zustand';
import type { StuckSession } from '../../src-main/contract/asking.ts';
import type { SessionSummary } from '../../src-main/contract/sessions.ts';
import { client } from '../service/client.ts';
import { useConnection, useTraffic } from '../service/connection.ts';
import { chooseSession, useNavigation, type SessionChoice } from '../shell/navigation.ts';
import { isChosen } from './names.ts';

const PAGE = 50;
export const MOST_SESSIONS = 5000;
const REST_MS = 1000;

interface Sessions {
  /** The most recently active, in the order in which they are listed. */
  sessions: SessionSummary[];
  stuck: StuckSession[];
  limit: number;
}

export const useSessions = create<Sessions>(() => ({ sessions: [], stuck: [], limit: PAGE }));

export function hasOlderSessions({ sessions, limit }: Sessions): boolean {
  return sessions.length >= limit && limit < MOST_SESSIONS;
}

export function stuckIn(
  stuck: StuckSession[],
  { id, agent, runs = [] }: SessionChoice & { runs?: string[] },
): StuckSession | undefined {
  return stuck.find(({ session, ...each }) =>
    session === null ? id === null && each.agent === agent : session === id || runs.includes(session),
  );
}

export function showOlderSessions(): void {
  useSessions.setState(({ limit }) => ({ limit: Math.min(limit * 2, MOST_SESSIONS) }));
  void refresh();
}

/** Keeps the sessions fresh while the component is mounted: fetched after traffic or an act, at most once a second. */
export function useSessionsInView(): void {
  useEffect(() => {
    let stale = false;
    let busy = false;
    async function keepUp(): Promise<void> {
      stale = true;
      if (busy) return;
      for (busy = true; stale; await new Promise((resolve) => setTimeout(resolve, REST_MS))) {
        stale = false;
        await refresh();
      }
      busy = false;
    }
    void keepUp();
    const undos = [
      useTraffic.subscribe(() => void keepUp()),
      useConnection.subscribe(({ status }, before) => status?.act !== before.status?.act && void keepUp()),
    ];
    return () => undos.forEach((undo) => undo());
  }, []);
}

async function refresh(): Promise<void> {
  // What fails here fails for the feed too, which says so.
  const [fetched, stuck] = await Promise.all([
    client.sessions(useSessions.getState().limit).catch(() => undefined),
    client.asking.stuck().catch(() => []),
  ]);
  if (!fetched) return;
  useSessions.setState({ sessions: inListOrder(keepingUnchanged(fetched)), stuck });
  // A hand-off comes before its agent's first word, and then joins that session.
  const choice = useNavigation.getState().session;
  const joined = fetched.find((session) => isChosen(session, choice) && session.id !== choice?.id);
  if (joined) chooseSession(joined);
}

/** A session that has not changed stays the same object, so that it is not drawn again. */
function keepingUnchanged(fetched: SessionSummary[]): SessionSummary[] {
  const known = new Map(useSessions.getState().sessions.map((session) => [JSON.stringify(session), session]));
  return fetched.map((session) => known.get(JSON.stringify(session)) ?? session);
}

/** By repo, then agent, then newest. It goes by when sessions began, so that traffic does not shuffle the list. */
function inListOrder(sessions: SessionSummary[]): SessionSummary[] {
  const newestFirst = sessions.toSorted((a, b) => b.startedAt.localeCompare(a.startedAt));
  const repos = [...Map.groupBy(newestFirst, ({ repo }) => repo).values()];
  return repos.flatMap((inRepo) => [...Map.groupBy(inRepo, ({ agent }) => agent).values()].flat());
}

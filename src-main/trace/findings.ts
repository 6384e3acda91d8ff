import { FATES, type Fate, type Sighting, type Trail } from '../contract/trace.ts';
import type { RequestEntry } from '../record/entries.ts';

export type Place = Exclude<Sighting['place'], 'item'>;
export type Way = Pick<Trail, 'fate' | 'agent' | 'gate' | 'provider' | 'origin'>;
export type Obstacle = 'lost' | 'erased' | 'damaged' | 'unreadable' | 'media';

export interface Tally extends Way, Pick<Trail, 'count' | 'last'> {
  first: { exchange: number; place: Place };
  sessions: Set<string | null>;
}

/** What a search of some exchanges found. It is plain data, so that it can pass between threads. */
export interface Findings {
  /** By their way, oldest first. */
  tallies: Map<string, Tally>;
  /** How many messages that may have left could not be searched, by cause. */
  obstacles: Map<Obstacle, number>;
  /** The names of headers and parameters whose values were not recorded. */
  withheld: Set<string>;
}

export const noFindings = (): Findings => ({ tallies: new Map(), obstacles: new Map(), withheld: new Set() });

export function addFind(findings: Findings, request: RequestEntry, fate: Fate, place: Place): void {
  const { exchange, id, at, agent, session, gate, provider, upstream } = request;
  const way = { fate, agent, gate, provider, origin: URL.parse(upstream ?? '')?.origin ?? null };
  addTally(findings, { ...way, count: 1, first: { exchange, place }, last: { id, at }, sessions: new Set([session]) });
}

function addTally({ tallies }: Findings, later: Tally): void {
  const key = JSON.stringify([later.fate, later.agent, later.gate, later.provider, later.origin]);
  const tally = tallies.get(key);
  if (!tally) return void tallies.set(key, later);
  tally.count += later.count;
  tally.last = later.last;
  for (const session of later.sessions) tally.sessions.add(session);
}

export function addObstacle({ obstacles }: Findings, obstacle: Obstacle, count = 1): void {
  obstacles.set(obstacle, (obstacles.get(obstacle) ?? 0) + count);
}

/** `parts` are oldest first. */
export function joined(parts: Findings[]): Findings {
  const all = noFindings();
  for (const { tallies, obstacles, withheld } of parts) {
    for (const tally of tallies.values()) addTally(all, tally);
    for (const [obstacle, count] of obstacles) addObstacle(all, obstacle, count);
    for (const name of withheld) all.withheld.add(name);
  }
  return all;
}

export function answerOf({ tallies }: Findings): Fate | undefined {
  return FATES.find((fate) => [...tallies.values()].some((tally) => tally.fate === fate));
}

import type { Database } from 'better-sqlite3';
import { describeTarget, type SessionTarget } from '../../contract/erasing.ts';
import { GatehouseError } from '../../contract/errors.ts';
import type { IndexRow } from '../exchange-index.ts';

export const DAY_MS = 86_400_000;

/** What is erased as one: a session with its hand-off, or one day of what an agent sent outside any session. */
export interface Unit {
  session: string | null;
  /** The runs under which parts of it were recorded, before the agent had named its session. */
  runs: Set<string | null>;
  agent: string;
  /** In their order. */
  exchanges: number[];
  lastAt: number;
  inFlight: number;
}

type Row = Pick<IndexRow, 'seq' | 'session' | 'agent' | 'run' | 'at' | 'unfinished'>;

/** The longest silent first. */
export function readUnits(db: Database): Unit[] {
  const rows = db.prepare<[], Row>('SELECT seq, session, agent, run, at, unfinished FROM exchanges ORDER BY seq').all();
  // As in the list of sessions, what was recorded under a run goes with the first session of that run.
  const firstOfRun = new Map<string | null, string | null>();
  for (const { session, run } of rows.toReversed()) if (run !== null && session !== run) firstOfRun.set(run, session);

  const units = new Map<string, Unit>();
  for (const { seq, agent, at, unfinished, ...row } of rows) {
    const session = firstOfRun.get(row.session) ?? row.session;
    const key = session === null ? `day ${Math.floor(at / DAY_MS)} ${agent}` : `session ${session}`;
    const unit = units.get(key) ?? { session, runs: new Set(), agent, exchanges: [], lastAt: at, inFlight: 0 };
    if (row.session !== session) unit.runs.add(row.session);
    unit.exchanges.push(seq);
    unit.lastAt = Math.max(unit.lastAt, at);
    unit.inFlight += unfinished;
    units.set(key, unit);
  }
  return [...units.values()].sort((a, b) => a.lastAt - b.lastAt);
}

/** A session is named by its id, or by a beginning that no other has. */
export function unitsNamed(units: readonly Unit[], target: SessionTarget): [Unit, ...Unit[]] {
  const { session: id, agent } = target;
  const exact = units.filter(
    (unit) => (unit.session === id && (id !== null || unit.agent === agent)) || unit.runs.has(id),
  );
  const [first, ...more] =
    exact.length > 0 || id === null ? exact : units.filter(({ session }) => session?.startsWith(id));
  if (!first) {
    const hint = '`gatehouse show ID` names the session of an exchange.';
    throw new GatehouseError('not_found', `The record has nothing of ${describeTarget(target)}. ${hint}`);
  }
  if (id === null || more.length === 0) return [first, ...more];
  throw new GatehouseError('invalid', `${more.length + 1} sessions begin with "${id}". Give more of the id.`);
}

import type { Database } from 'better-sqlite3';
import { lastLink } from './chain.ts';
import type { IndexRow } from './exchange-index.ts';

/** The exchanges of a session that are alike in these ways. */
export interface Group extends Pick<IndexRow, 'session' | 'agent' | 'run' | 'standing'> {
  count: number;
  first: number;
  last: number;
}

const SELECT = 'SELECT session, agent, run, standing, count(*) AS count, min(seq) AS first, max(seq) AS last';
const GROUPED = 'GROUP BY session, agent, run, standing';

/** Counts every session once, from one index, and after that only those that have new entries. */
export class SessionGroups {
  readonly #db: Database;
  #bySession: Map<string | null, Group[]> | undefined;
  #counted = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): Group[] {
    const { seq } = lastLink(this.#db);
    if (this.#bySession) {
      const changed = this.#db.prepare<[number], string | null>(
        'SELECT DISTINCT +session FROM exchanges WHERE seq IN (SELECT exchange FROM entries WHERE seq > ?)',
      );
      const count = this.#db.prepare<[string | null], Group>(`${SELECT} FROM exchanges WHERE session IS ? ${GROUPED}`);
      for (const session of changed.pluck().all(this.#counted)) this.#bySession.set(session, count.all(session));
    } else {
      const groups = this.#db.prepare<[], Group>(`${SELECT} FROM exchanges ${GROUPED}`).all();
      this.#bySession = Map.groupBy(groups, ({ session }) => session);
    }
    this.#counted = seq;
    return [...this.#bySession.values()].flat();
  }
}

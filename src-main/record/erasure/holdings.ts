import type { Database } from 'better-sqlite3';
import { plural } from '../../contract/amounts.ts';
import { describeTarget, type Storage } from '../../contract/erasing.ts';
import type { Intent } from '../entries.ts';
import { readTombstones } from '../tombstone.ts';

const MOST_TOMBSTONES = 50;

export type Holdings = Pick<Storage, 'exchanges' | 'oldest' | 'tombstones'>;

/** What the record holds, and what it no longer does. */
export function holdings(db: Database): Holdings {
  const first = db.prepare<[], number>('SELECT at FROM exchanges ORDER BY seq LIMIT 1').pluck().get();
  return {
    exchanges: Number(db.prepare('SELECT count(*) FROM exchanges').pluck().get()),
    oldest: first === undefined ? null : new Date(first).toJSON(),
    tombstones: readTombstones(db, MOST_TOMBSTONES).map(({ seq, written, why, what, exchanges }) => ({
      seq,
      at: written,
      why,
      what: describe(what),
      exchanges,
    })),
  };
}

function describe(what: Intent['what']): string {
  if ('item' in what) return describeTarget(what);
  const [only, ...more] = what.sessions;
  return only && more.length === 0 ? describeTarget(only) : plural(what.sessions.length, 'session');
}

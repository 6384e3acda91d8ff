import { plural } from './amounts.ts';
import type { ItemKind, Side } from './exchange.ts';

/** What stands in a body, a headline or a reason where text was erased. */
export const ERASED = '[erased]';

/** A session, or with `null` what `agent` sent outside any. */
export interface SessionTarget {
  session: string | null;
  agent?: string | undefined;
}

export interface ItemTarget {
  exchange: string;
  side: Side;
  item: string;
}

export type ForgetTarget = SessionTarget | ItemTarget;

export interface ForgetPreview {
  /** With the ids in full. */
  target: ForgetTarget;
  /** A session's first prompt, or the beginning of an item. Untrusted text. */
  excerpt: string;
  /** Of an item. */
  kind: ItemKind | null;
  exchanges: number;
  sessions: number;
  /** Exchanges that have to end first. */
  inFlight: number;
  /** What a session has in common with others, and which stays there. */
  shared: { bytes: number; sessions: number };
  /** What will and will not happen, as sentences. */
  effects: string[];
}

export interface Forgotten {
  /** The number of the tombstone's entry. */
  tombstone: number;
  exchanges: number;
  /** Exchanges that came meanwhile, of that session or with that item. They are recorded whole. */
  recordedSince: number;
}

export interface TombstoneSummary {
  seq: number;
  at: string;
  why: 'user' | 'retention';
  /** Such as "session 4f2a of claude". Untrusted text. */
  what: string;
  exchanges: number;
}

/** `null` sets no limit. */
export interface Retention {
  days: number | null;
  bytes: number | null;
}

export interface Storage {
  /** On disk. `other` is the rest of the home: pins, acts and what plugins keep. */
  bytes: { record: number; search: number; other: number };
  exchanges: number;
  oldest: string | null;
  retention: Retention;
  /** An erasure has begun, and its bytes may still be in the files. */
  unfinished: boolean;
  /** Why the last erasure or retention pass failed. It is tried again. */
  problem: string | null;
  /** The newest first, at most 50. */
  tombstones: TombstoneSummary[];
}

export function describeTarget(target: ForgetTarget): string {
  if ('item' in target) return `item ${target.item} of the ${target.side} of exchange ${target.exchange}`;
  return target.session === null ? `what ${target.agent} sent outside any session` : `session ${target.session}`;
}

export function describeForgotten({ exchanges, tombstone, recordedSince }: Forgotten): string {
  const done = `Erased from ${plural(exchanges, 'exchange')}. The tombstone is entry ${tombstone}.`;
  if (recordedSince === 0) return done;
  return `${done} It is in the record again, in ${plural(recordedSince, 'exchange')} that came meanwhile. Stop or rewind the agent, and forget it once more.`;
}

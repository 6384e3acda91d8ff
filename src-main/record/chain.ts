/** The hash chain over the entries, and the signatures that pin it down. */

import type { KeyObject } from 'node:crypto';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { readIfPresent, writePrivate } from '../home/files.ts';
import { sha256 } from '../signing/digest.ts';
import { isSignedBy } from '../signing/signatures.ts';
import { parseSignedFile, signDocument } from '../signing/signed-file.ts';
import { FORMAT_VERSION } from './database.ts';
import type { Stored } from './entries.ts';

export interface Link {
  seq: number;
  hash: Buffer;
}

export interface EntryRow extends Link {
  exchange: number | null;
  /** Of `json`. The chain runs over digests, so that an entry's text can be erased and the chain still verify. */
  digest: Buffer;
  json: string | null;
  chunks: Buffer | null;
}

export const GENESIS: Link = { seq: 0, hash: Buffer.alloc(32) };

const headSchema = z.strictObject({
  type: z.literal('gatehouse.record-head'),
  version: z.literal(FORMAT_VERSION),
  seq: z.int().nonnegative(),
  hash: z.hex(),
  act: z.union([z.strictObject({ seq: z.int(), hash: z.string() }), z.literal(['none', 'unknown'])]),
});

/** The newest signed link, and the newest act, kept outside the database: a chain cannot show its own missing tail. */
export type Head = Omit<z.infer<typeof headSchema>, 'type' | 'version'>;

export function nextLink(previous: Link, digest: Buffer): Link {
  return { seq: previous.seq + 1, hash: sha256(Buffer.concat([previous.hash, digest])) };
}

export function checkpointBytes({ seq, hash }: Link): Buffer {
  return Buffer.from(`gatehouse.checkpoint ${FORMAT_VERSION} ${seq} ${hash.toString('hex')}`);
}

/** `undefined` when the row's text is not what was hashed. */
export function intactEntry({ json, digest }: Pick<EntryRow, 'json' | 'digest'>): Stored | undefined {
  if (json === null || !sha256(json).equals(digest)) return undefined;
  try {
    return JSON.parse(json) as Stored;
  } catch {
    return undefined;
  }
}

export function linkAt(db: Database, seq: number): Link | undefined {
  return seq === 0 ? GENESIS : db.prepare<[number], Link>('SELECT seq, hash FROM entries WHERE seq = ?').get(seq);
}

export function lastLink(db: Database): Link {
  return db.prepare<[], Link>('SELECT seq, hash FROM entries ORDER BY seq DESC LIMIT 1').get() ?? GENESIS;
}

const headFile = (folder: string): string => join(folder, 'head');

export function writeHead(folder: string, key: KeyObject, head: Head): void {
  writePrivate(
    headFile(folder),
    signDocument(key, { type: 'gatehouse.record-head', version: FORMAT_VERSION, ...head }),
  );
}

export function readHead(folder: string, publicKey: string | undefined): Head | 'missing' | 'forged' {
  const bytes = readIfPresent(headFile(folder));
  if (!bytes) return 'missing';
  const file = parseSignedFile(bytes, headSchema);
  return file && isSignedBy(publicKey ?? '', file.bytes, file.signature) ? file.document : 'forged';
}

/** How the database disagrees with its head, if it does. With no database, only the head is looked at. */
export function headProblem(head: ReturnType<typeof readHead>, db: Database | undefined): string | undefined {
  if (head === 'forged') return "the record's signed head, or the record key, was edited";
  if (head === 'missing') return db && lastLink(db).seq > 0 ? "the record's signed head was removed" : undefined;
  if (!db) return undefined;
  const link = linkAt(db, head.seq);
  if (!link)
    return lastLink(db).seq < head.seq ? cutShort(lastLink(db).seq, head.seq) : `entry ${head.seq} was removed`;
  return link.hash.toString('hex') === head.hash ? undefined : `the entries up to ${head.seq} are not those signed`;
}

export function cutShort(last: number, signed: number): string {
  return `the record was cut short: entry ${last + 1} is gone, and it was signed up to entry ${signed}`;
}

export function witnessedAct(head: ReturnType<typeof readHead>, db: Database | undefined): Head['act'] {
  if (typeof head === 'string') return headProblem(head, db) === undefined ? 'none' : 'unknown';
  return head.act;
}

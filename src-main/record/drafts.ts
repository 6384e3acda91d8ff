/**
 * Replies that are committed, but not yet chunked and chained. An agent waits for the commit, and one write to a
 * file that is already open takes a fifth of the time that a message to the writer's thread and back does.
 * The entry replaces its draft a moment later, or after a crash is made from it.
 */

import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, ftruncateSync, mkdirSync, openSync, readdirSync, rmSync, writevSync } from 'node:fs';
import { join } from 'node:path';
import type { HeaderPairs } from '../contract/exchange.ts';
import { readIfPresent } from '../home/files.ts';
import { objectOf, tryParseJson } from '../outline/json.ts';
import type { Message, ResponseEntry } from './entries.ts';

const FORMAT_VERSION = 1;
/** How many files may be in use, and how many are kept once they are empty. */
const MOST_FILES = { taken: 256, free: 16 };

export interface Draft {
  entry: ResponseEntry;
  message: Message;
}

/** A draft's first line. The wire bytes follow it, and then the decoded ones. */
interface DraftHead {
  version: typeof FORMAT_VERSION;
  entry: ResponseEntry;
  headers: HeaderPairs;
  wireBytes: number;
  decodedBytes?: number | null | undefined;
}

interface DraftFile {
  name: string;
  handle: number;
}

const draftsIn = (record: string): string => join(record, 'drafts');

/** Each draft has a file to itself, which is emptied and used again. */
export class Drafts {
  /** Begins the names of this service's files. */
  readonly owner = randomUUID();
  readonly #folder: string;
  readonly #taken = new Map<number, DraftFile>();
  readonly #free: DraftFile[] = [];
  #opened = 0;

  constructor(record: string) {
    this.#folder = draftsIn(record);
  }

  /** Says whether the draft is now safe against a crash. */
  put({ entry, message: { headers, wire, decoded } }: Draft): boolean {
    if (this.#taken.size >= MOST_FILES.taken) return false;
    const head: DraftHead = {
      version: FORMAT_VERSION,
      entry,
      headers,
      wireBytes: wire.length,
      decodedBytes: decoded && decoded.length,
    };
    const parts = [Buffer.from(`${JSON.stringify(head)}\n`), wire, ...(decoded ? [decoded] : [])];
    try {
      const file = this.#free.pop() ?? this.#openAnother();
      this.#taken.set(entry.exchange, file);
      return writevSync(file.handle, parts, 0) === parts.reduce((sum, { length }) => sum + length, 0);
    } catch {
      return false;
    }
  }

  drop(exchange: number): void {
    const file = this.#taken.get(exchange);
    if (file === undefined) return;
    this.#taken.delete(exchange);
    if (this.#free.length >= MOST_FILES.free) return remove(file);
    ftruncateSync(file.handle);
    this.#free.push(file);
  }

  /** Drafts whose entries never came stay, for the next start. */
  close(): void {
    for (const file of this.#free.splice(0)) remove(file);
    for (const { handle } of this.#taken.values()) closeSync(handle);
    this.#taken.clear();
  }

  #openAnother(): DraftFile {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const name = join(this.#folder, `${this.owner}-${this.#opened++}`);
    return { name, handle: openSync(name, 'wx', 0o600) };
  }
}

function remove({ name, handle }: DraftFile): void {
  closeSync(handle);
  rmSync(name, { force: true });
}

/** Gives `recover` the drafts by exchange, and then removes the files that earlier services left. */
export function recoverDrafts(record: string, owner: string, recover: (drafts: Map<number, Draft>) => void): void {
  const folder = draftsIn(record);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const drafts = names.flatMap((name) => parseDraft(readIfPresent(join(folder, name)) ?? Buffer.alloc(0)) ?? []);
  recover(new Map(drafts.map((draft) => [draft.entry.exchange, draft])));
  for (const name of names) if (!name.startsWith(owner)) rmSync(join(folder, name));
}

/** `undefined` for an empty file, or for one that a crash cut short, whose response had then not ended. */
export function parseDraft(bytes: Buffer): Draft | undefined {
  const start = bytes.indexOf('\n') + 1;
  const head: Partial<DraftHead> = objectOf(tryParseJson(bytes.toString('utf8', 0, start)));
  const { version, entry, headers, wireBytes = 0, decodedBytes } = head;
  const middle = start + wireBytes;
  if (version !== FORMAT_VERSION || !entry || !headers || bytes.length !== middle + (decodedBytes ?? 0))
    return undefined;
  const decoded = typeof decodedBytes === 'number' ? bytes.subarray(middle) : decodedBytes;
  return { entry, message: { headers, wire: bytes.subarray(start, middle), decoded } };
}

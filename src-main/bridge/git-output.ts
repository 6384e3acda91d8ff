/** Parsers for what git writes. Each throws on what it does not know, since to skip it would leave it unjudged. */

import { contentOf } from '../agents/handoff/file-content.ts';
import type { SubmittedItem } from '../contract/submission.ts';
import { ByteReader } from './byte-reader.ts';
import type { GuardHook } from './hook-script.ts';

const ID = '(?:[0-9a-f]{64}|[0-9a-f]{40})';
const COMMIT_LINE = new RegExp(`^${ID}$`);
/** A colon for each parent, then the modes and the ids, of which the last are the result's. */
const CHANGE_LINE = new RegExp(`^:+(?:(?<mode>\\d{6}) )+(?:(?<id>${ID}) )+[A-Z]+$`);
const BLOB_LINE = new RegExp(`^${ID} blob (?<size>\\d+)$`);
const UPDATE_LINES: Record<GuardHook, RegExp> = {
  'pre-receive': new RegExp(`^(?<from>${ID}) (?<to>${ID}) (?<ref>[^ ]+)$`),
  // The local side comes first, as the user typed it, spaces and all.
  'pre-push': new RegExp(`(?:^| )(?<to>${ID}) (?<ref>[^ ]+) (?<from>${ID})$`),
};
const SUBMODULE_MODE = '160000';

export interface TouchedFile {
  /** Missing for what a tag points at directly. */
  commit: string | undefined;
  /** Bytes, since a name need not be UTF-8. */
  path: Buffer;
  /** Of the blob, or of a submodule's commit. */
  id: string;
  isSubmodule: boolean;
}

/** `from` is missing for a new ref, and `to` for a deleted one. */
export interface RefUpdate {
  ref: string;
  from: string | undefined;
  to: string | undefined;
}

/** Reads `diff-tree --raw -z`. A deleted file has no content, and is left out. */
export async function* parseChanges(output: AsyncIterable<Buffer>): AsyncGenerator<TouchedFile> {
  const reader = new ByteReader(output);
  let commit: string | undefined;
  try {
    while (!(await reader.atEnd())) {
      const line = String(await reader.until('\0'));
      if (COMMIT_LINE.test(line)) {
        commit = line;
        continue;
      }
      const { mode, id } = fieldsOf(CHANGE_LINE, line);
      const path = await reader.until('\0');
      if (isObject(id)) yield { commit, path, id, isSubmodule: mode === SUBMODULE_MODE };
    }
  } finally {
    await reader.close();
  }
}

/** Reads the next answer of `cat-file --batch`. */
export async function parseBlob(reader: ByteReader): Promise<SubmittedItem['content']> {
  const { size } = fieldsOf(BLOB_LINE, String(await reader.until('\n')));
  const content = await contentOf(reader.exactly(Number(size)));
  await reader.until('\n');
  return content;
}

/** Reads what git gives a hook on stdin. */
export function parseUpdates(hook: GuardHook, input: string): RefUpdate[] {
  return input
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => {
      const { ref = '', from, to } = fieldsOf(UPDATE_LINES[hook], line);
      return { ref, from: isObject(from) ? from : undefined, to: isObject(to) ? to : undefined };
    });
}

/** An id of zeros stands for nothing. */
function isObject(id: string | undefined): id is string {
  return id !== undefined && /[^0]/.test(id);
}

function fieldsOf(shape: RegExp, line: string): Partial<Record<string, string>> {
  const fields = shape.exec(line)?.groups;
  if (!fields) throw new Error(`Git gave an answer that cannot be used: ${line.slice(0, 200)}`);
  return fields;
}

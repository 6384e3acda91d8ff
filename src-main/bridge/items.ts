/** Turns arrivals into items, with one git process to list the files and one to read them. */

import type { SubmittedItem } from '../contract/submission.ts';
import type { Arrivals } from './arrivals.ts';
import { ByteReader } from './byte-reader.ts';
import { parseBlob, parseChanges, type TouchedFile } from './git-output.ts';
import { git, gitStream, type Repository } from './git.ts';

/** Without rename detection a moved file is a new one, and so is judged under its new name. */
const DIFF_TREE = ['diff-tree', '-r', '--raw', '-z', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
/** The longest path that a submission takes. */
const MAX_PATH = 4096;

/** Each distinct pair of content and path, under the first commit that has it. */
export async function touchedFiles(repository: Repository, arrivals: Arrivals): Promise<TouchedFile[]> {
  const distinct = new Map<string, TouchedFile>();
  for await (const file of everyTouch(repository, arrivals)) {
    const key = file.id + file.path.toString('latin1');
    if (!distinct.has(key)) distinct.set(key, file);
  }
  return [...distinct.values()];
}

async function* everyTouch(repository: Repository, { commits, tagged }: Arrivals): AsyncGenerator<TouchedFile> {
  // For a merge, -c lists the files that differ from every parent. The others came with a parent's own commits.
  yield* parseChanges(gitStream(repository, [...DIFF_TREE, '--stdin', '--root', '-c'], commits));
  for (const { ref, id, type } of tagged) {
    if (type === 'blob') {
      yield { commit: undefined, path: Buffer.from(ref), id, isSubmodule: false };
      continue;
    }
    const emptyTree = git(repository, ['hash-object', '-t', 'tree', '--stdin']).trim();
    for await (const file of parseChanges(gitStream(repository, [...DIFF_TREE, emptyTree, id]))) {
      yield { ...file, path: Buffer.concat([Buffer.from(`${ref}/`), file.path]) };
    }
  }
}

/** Reads only as fast as the items are taken. */
export async function* itemsOf(repository: Repository, files: readonly TouchedFile[]): AsyncGenerator<SubmittedItem> {
  const blobs = files.filter(({ isSubmodule }) => !isSubmodule).map(({ id }) => id);
  const reader = new ByteReader(gitStream(repository, ['cat-file', '--batch', '--buffer'], blobs));
  try {
    for (const { commit, path, id, isSubmodule } of files) {
      const content = isSubmodule ? `Subproject commit ${id}\n` : await parseBlob(reader);
      yield { kind: 'file', commit, path: String(path).slice(-MAX_PATH).toWellFormed(), content };
    }
    if (!(await reader.atEnd())) throw new Error('Git gave more than was asked for');
  } finally {
    await reader.close();
  }
}

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

/** A folder and all above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** The top of the git working tree that a folder lies in. */
export function repositoryOf(folder: string): string | undefined {
  return ancestorsOf(folder).find((each) => existsSync(join(each, '.git')));
}

/** The branch, or for a detached head the start of its commit. It reads the files, since git may not be installed. */
export async function branchOf(repository: string): Promise<string | null> {
  const read = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');
  // In a linked worktree or a submodule, .git is a file that names the real folder.
  const gitFolder = /^gitdir: (.+)$/m.exec(await read(join(repository, '.git')))?.[1] ?? '.git';
  const head = await read(resolve(repository, gitFolder, 'HEAD'));
  return /^ref: refs\/heads\/([^.].*)$/m.exec(head)?.[1] ?? /^[0-9a-f]{7}/.exec(head)?.[0] ?? null;
}

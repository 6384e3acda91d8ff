/** Puts the guard on a repository, and takes it off. No hook of the user's is ever moved or edited. */

import { existsSync, lstatSync, rmdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { namesIn } from '../home/files.ts';
import type { Home } from '../home/paths.ts';
import { hooksPaths, openRepository, repositoryName, type GitPlace, type Repository } from './git.ts';
import { readGuarded, writeGuarded } from './guarded-list.ts';
import { isLink, isOurHook, removeOurHooks, writeHook } from './hook-files.ts';
import { GUARD_HOOKS, guardScript, type GuardHook } from './hook-script.ts';
import { gitDirsOf, installOverlay, removeOverlay } from './overlay.ts';

export interface Guard {
  repository: string;
  /** Those of our hooks that git would run now, in every worktree. */
  hooks: GuardHook[];
  /** Whether that is all that it needs. */
  guarded: boolean;
}

export function installHooks(home: Home, folder: string): Guard {
  const repository = repositoryAt(folder);
  const { commonDir } = repository;
  const hooksFolder = join(commonDir, 'hooks');
  const guards = guardsFor(repository);

  // Listed first, so that `uninstall` finds even half an installation.
  const listed = readGuarded(home);
  if (!listed.some((each) => each.commonDir === commonDir)) {
    writeGuarded(home, [...listed, { commonDir, madeHooksFolder: !existsSync(hooksFolder) }]);
  }
  if (needsOverlay(repository, guards)) {
    installOverlay(home, repository, guards);
    removeOurHooks(hooksFolder);
  } else {
    for (const hook of guards) writeHook(join(hooksFolder, hook), guardScript(home, hook));
  }

  const guard = guardOf(repository);
  if (guard.guarded) return guard;
  throw new GatehouseError(
    'conflict',
    `${guard.repository} is not guarded, because core.hooksPath is overridden. See where with \`git config --show-origin --get-all core.hooksPath\`.`,
  );
}

export function uninstallHooks(home: Home, folder: string): { repository: string; removed: boolean } {
  const { commonDir } = repositoryAt(folder);
  return { repository: repositoryName(commonDir), removed: removeGuard(home, commonDir) };
}

/** Gives the repositories that were cleaned. If any cannot be, it does the others and then throws. */
export function uninstallAllHooks(home: Home): string[] {
  const cleaned: string[] = [];
  const failures: string[] = [];
  for (const { commonDir } of readGuarded(home)) {
    try {
      if (removeGuard(home, commonDir)) cleaned.push(repositoryName(commonDir));
    } catch (error) {
      failures.push(`Cannot remove the hooks from ${repositoryName(commonDir)}: ${messageOf(error)}.`);
    }
  }
  if (failures.length > 0) throw new GatehouseError('conflict', failures.join('\n'));
  return cleaned;
}

/** How each listed repository stands now: another tool may have displaced the hooks. */
export function listGuards(home: Home): Guard[] {
  return readGuarded(home).map(({ commonDir }) =>
    existsSync(commonDir)
      ? guardOf(repositoryAt(commonDir, commonDir))
      : { repository: repositoryName(commonDir), hooks: [], guarded: false },
  );
}

function removeGuard(home: Home, commonDir: string): boolean {
  const listed = readGuarded(home);
  const entry = listed.find((each) => each.commonDir === commonDir);
  const hooksFolder = join(commonDir, 'hooks');
  const removed = [removeOverlay(home, commonDir), removeOurHooks(hooksFolder)].includes(true);
  if (entry?.madeHooksFolder && existsSync(hooksFolder) && namesIn(hooksFolder).length === 0) rmdirSync(hooksFolder);
  if (entry) writeGuarded(home, listed.toSpliced(listed.indexOf(entry), 1));
  return removed;
}

/** Any working clone can be pushed to as well, and a bare repository with worktrees is worked in. */
function guardsFor({ bare, commonDir }: Repository): GuardHook[] {
  return bare && gitDirsOf(commonDir).length === 1 ? ['pre-receive'] : [...GUARD_HOOKS];
}

function needsOverlay(repository: Repository, guards: readonly GuardHook[]): boolean {
  const hooksFolder = join(repository.commonDir, 'hooks');
  const isTaken = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false }) && !isOurHook(path);
  return (
    worktreesOf(repository).some((worktree) => hooksPaths(worktree).length > 0) ||
    // A link may lead to tracked files, or to a folder that other repositories share.
    isLink(hooksFolder) ||
    guards.some((hook) => isTaken(join(hooksFolder, hook))) ||
    // The next `npm install` will set `core.hooksPath`.
    existsSync(join(repositoryName(repository.commonDir), '.husky'))
  );
}

function guardOf(repository: Repository): Guard {
  const { commonDir } = repository;
  const folders = worktreesOf(repository).map((worktree) => resolve(commonDir, hooksPaths(worktree).at(-1) ?? 'hooks'));
  const wanted = guardsFor(repository);
  const hooks = wanted.filter((hook) => folders.every((folder) => isOurHook(join(folder, hook))));
  return { repository: repositoryName(commonDir), hooks, guarded: hooks.length === wanted.length };
}

function worktreesOf({ cwd, env, commonDir }: Repository): GitPlace[] {
  return gitDirsOf(commonDir).map((gitDir) => ({ cwd, env: { ...env, GIT_DIR: gitDir } }));
}

/** The folder decides, whatever repository the caller's environment names. */
function repositoryAt(folder: string, gitDir?: string): Repository {
  const env = { ...process.env, GIT_DIR: gitDir, GIT_WORK_TREE: undefined, GIT_COMMON_DIR: undefined };
  return openRepository({ cwd: resolve(folder), env });
}

/**
 * Guards a repository whose hooks are not ours to edit. Its config ends in an include, which points `core.hooksPath`
 * at a folder in Gatehouse's home, whose scripts forward to the user's hooks. An include, and not the setting itself,
 * because the user's value then stays as it is, and a later `git config core.hooksPath` does not displace ours.
 */

import { existsSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync, chmodSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { namesIn, renameOver, writePrivate } from '../home/files.ts';
import type { Home } from '../home/paths.ts';
import { sha256 } from '../signing/digest.ts';
import { git, hooksPaths, repositoryName, type Repository } from './git.ts';
import { writeHook } from './hook-files.ts';
import { forwardScript, GUARD_HOOKS, guardAndForwardScript, OVERLAY_FOLDER, type GuardHook } from './hook-script.ts';

const ALWAYS_FORWARDED = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg
  commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update proc-receive post-receive
  post-update pre-auto-gc post-rewrite sendemail-validate p4-changelist p4-prepare-changelist p4-post-changelist
  p4-pre-submit`.split(/\s+/);
/** The first changes what git does merely by existing. The others run so often that they would slow a rebase. */
const FORWARDED_IF_PRESENT = ['push-to-checkout', 'reference-transaction', 'post-index-change'];

const INCLUDED_FILE = 'gatehouse.gitconfig';
/** Our section, or only our line if git has since added another to that section. */
const OUR_INCLUDE =
  /^\[include\]\r?\n\tpath = ".*gatehouse\.gitconfig"\r?\n(?!\t)|^\tpath = ".*gatehouse\.gitconfig"\r?\n/gm;

function overlayOf(home: Home, commonDir: string): string {
  return join(home.bridge, 'overlays', sha256(commonDir).toString('hex', 0, 8));
}

/** The main git folder, and each linked worktree's. */
export function gitDirsOf(commonDir: string): string[] {
  const worktrees = join(commonDir, 'worktrees');
  return [commonDir, ...namesIn(worktrees).map((name) => join(worktrees, name))];
}

export function installOverlay(home: Home, repository: Repository, guards: readonly GuardHook[]): void {
  const overlay = overlayOf(home, repository.commonDir);
  const folder = join(overlay, OVERLAY_FOLDER);
  const included = join(overlay, INCLUDED_FILE);
  writePrivate(included, `[core]\n\thooksPath = ${configQuoted(folder)}\n`);

  const own = ownHooksFolders(repository);
  for (const hook of [...ALWAYS_FORWARDED, ...FORWARDED_IF_PRESENT]) {
    const guard = GUARD_HOOKS.find((each) => each === hook && guards.includes(each));
    const wanted = ALWAYS_FORWARDED.includes(hook) || own.some((each) => existsSync(join(each, hook)));
    if (wanted) writeHook(join(folder, hook), guard ? guardAndForwardScript(home, guard) : forwardScript(hook));
    else rmSync(join(folder, hook), { force: true });
  }

  const section = Buffer.from(`[include]\n\tpath = ${configQuoted(included)}\n`).toString('latin1');
  for (const file of configFiles(repository.commonDir)) {
    const inForce = hooksPaths(repository, '--file', file).at(-1);
    // A worktree's own config is read last, but matters only if it has the setting.
    if (inForce === folder || (inForce === undefined && basename(file) !== 'config')) continue;
    editConfig(file, (config) => config.replace(OUR_INCLUDE, '').replace(/[^\n]$/, '$&\n') + section);
  }
}

/** Tells whether the repository had one. It needs no git, and tolerates a repository that is gone. */
export function removeOverlay(home: Home, commonDir: string): boolean {
  const edited = configFiles(commonDir).filter((file) => editConfig(file, (config) => config.replace(OUR_INCLUDE, '')));
  rmSync(overlayOf(home, commonDir), { recursive: true, force: true });
  return edited.length > 0;
}

/** A relative path counts from the work tree for most hooks, and from the git folder for those that receive. */
function ownHooksFolders(repository: Repository): string[] {
  const { commonDir } = repository;
  const path = hooksPaths(repository).findLast((each) => basename(each) !== OVERLAY_FOLDER);
  if (path === undefined) return [join(commonDir, 'hooks')];
  const expanded = git(repository, ['-c', `gatehouse.path=${path}`, 'config', '--type=path', 'gatehouse.path']);
  return [commonDir, repositoryName(commonDir)].map((base) => resolve(base, expanded.slice(0, -1)));
}

function configFiles(commonDir: string): string[] {
  const ofWorktrees = gitDirsOf(commonDir).map((gitDir) => join(gitDir, 'config.worktree'));
  return [join(commonDir, 'config'), ...ofWorktrees].filter((file) => existsSync(file));
}

/**
 * As text, because `git config --add` cannot put a line last. It takes the lock as git does,
 * and reads Latin-1 so that every other byte survives. Tells whether anything changed.
 */
function editConfig(path: string, edit: (config: string) => string): boolean {
  const file = realpathSync(path);
  const before = readFileSync(file, 'latin1');
  const after = edit(before);
  if (after === before) return false;
  writeFileSync(`${file}.lock`, after, { encoding: 'latin1', flag: 'wx', mode: 0o600 });
  chmodSync(`${file}.lock`, statSync(file).mode);
  renameOver(`${file}.lock`, file);
  return true;
}

function configQuoted(path: string): string {
  if (path.includes('\n')) {
    throw new GatehouseError('invalid', 'Git hooks cannot be kept in a GATEHOUSE_HOME whose path has a line break.');
  }
  return `"${path.replace(/["\\]/g, '\\$&')}"`;
}

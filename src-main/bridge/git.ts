import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { GatehouseError } from '../contract/errors.ts';

/** Where, and with what environment, git is run. */
export interface GitPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface Repository extends GitPlace {
  /** The git folder that all its worktrees share. */
  commonDir: string;
  bare: boolean;
}

/** A push sends the real objects, so nothing may stand in for them. Before git 2.42 the setting beats the flag. */
const AS_STORED = ['--no-replace-objects', '-c', 'core.useReplaceRefs=false', '-c', 'core.fsmonitor=false'];

/** The repository that git finds from a place. A hook's environment is kept, since it leads to the quarantined objects. */
export function openRepository(place: GitPlace): Repository {
  if (!statSync(place.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new GatehouseError('not_found', `There is no folder ${place.cwd}.`);
  // The system's own, which gives one spelling whatever the letter case or short name that was typed.
  const folder = (flag: string): string =>
    realpathSync.native(resolve(place.cwd, git(place, ['rev-parse', flag]).replace(/\n$/, '')));
  const gitDir = folder('--git-dir');
  return {
    // At the top of a work tree, since `diff-tree` in a subfolder would show only that.
    cwd: gitDir,
    env: { ...place.env, GIT_DIR: gitDir, GIT_WORK_TREE: gitDir, GIT_GRAFT_FILE: '' },
    commonDir: folder('--git-common-dir'),
    bare: git(place, ['rev-parse', '--is-bare-repository']).trim() === 'true',
  };
}

/** The folder by which a user knows a repository. */
export function repositoryName(commonDir: string): string {
  return basename(commonDir) === '.git' ? dirname(commonDir) : commonDir;
}

export function git({ cwd, env }: GitPlace, args: string[], input = ''): string {
  const options = { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity, windowsHide: true } as const;
  const { status, stdout, stderr, error } = spawnSync('git', [...AS_STORED, ...args], options);
  if (status !== 0) throw failure(args, stderr || error?.message);
  return stdout;
}

export function gitLines(place: GitPlace, args: string[], input: readonly string[] = []): string[] {
  return git(place, args, asLines(input)).split('\n').slice(0, -1);
}

/** Output that may not fit in memory. It ends by throwing if git failed, so that a part never passes for the whole. */
export async function* gitStream(
  { cwd, env }: GitPlace,
  args: string[],
  input: readonly string[] = [],
): AsyncGenerator<Buffer> {
  const child = spawn('git', [...AS_STORED, ...args], { cwd, env, windowsHide: true });
  const ended = Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr]) => stderr, String);
  // Git stops reading when it fails, and its exit code tells that.
  child.stdin.on('error', () => {}).end(asLines(input));
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const complaint = await ended;
    if (child.exitCode !== 0) throw failure(args, complaint);
  } finally {
    child.kill();
  }
}

/** Every value of `core.hooksPath` that is set, the one in force last. `source` narrows where git looks. */
export function hooksPaths(place: GitPlace, ...source: string[]): string[] {
  return git(place, ['config', ...source, '--includes', '--list', '-z'])
    .split('\0')
    .flatMap((setting) => /^core\.hookspath\n(.*)$/s.exec(setting)?.[1] ?? []);
}

function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function failure([command]: string[], complaint: string | undefined): GatehouseError {
  return new GatehouseError('invalid', `git ${command} failed: ${complaint?.trim() || 'it gave no reason'}`);
}

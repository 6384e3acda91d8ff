/** Works out what a push, or a range, would bring. */

import { spawnSync } from 'node:child_process';
import type { RefUpdate } from './git-output.ts';
import { gitLines, type GitPlace, type Repository } from './git.ts';

const OLDEST_FIRST = ['rev-list', '--reverse', '--topo-order'];
const REMOTE_PATIENCE_MS = 10_000;

export interface Arrivals {
  /** Parents first, so that a file is put down to the commit that brought it. */
  commits: string[];
  /** Blobs and trees that a ref points at with no commit between. */
  tagged: { ref: string; id: string; type: string }[];
}

export interface Remote {
  /** Its name, or its URL if the push gave none. */
  name: string;
  url: string;
  /** Where the push runs, which a relative URL counts from. */
  place: GitPlace;
}

export function arrivalsInRange(repository: Repository, range: readonly string[]): Arrivals {
  return { commits: gitLines(repository, [...OLDEST_FIRST, '--end-of-options', ...range, '--']), tagged: [] };
}

export function arrivalsReceived(repository: Repository, updates: readonly RefUpdate[]): Arrivals {
  const { tips, tagged } = targetsOf(repository, updates);
  return { commits: gitLines(repository, [...OLDEST_FIRST, '--stdin', '--not', '--all'], tips), tagged };
}

export function arrivalsSent(repository: Repository, updates: readonly RefUpdate[], remote: Remote): Arrivals {
  const { tips, tagged } = targetsOf(repository, updates);
  const replaced = updates.flatMap(({ from }) => from ?? []);
  const commitsBeyond = (known: Iterable<string>): string[] => {
    const excluded = [...commitsAmong(repository, [...replaced, ...known])].map((id) => `^${id}`);
    return gitLines(repository, [...OLDEST_FIRST, '--stdin'], [...tips, ...excluded]);
  };

  const tracked = trackedBranches(repository, remote.name);
  const atMost = commitsBeyond([]);
  const byTracking = commitsBeyond(tracked.values());
  if (atMost.length === 0 || (tracked.size > 0 && byTracking.length === atMost.length))
    return { commits: atMost, tagged };

  // Tracking refs outlive a deleted branch and a changed URL, so before they excuse a commit the remote is asked.
  const actual = askRemote(remote);
  if (!actual) return { commits: byTracking, tagged };
  const fetched = commitsAmong(repository, [...actual.values()]);
  // A branch that has moved on to commits that we lack is taken to still hold what we last saw of it.
  const known = [...actual].flatMap(([ref, id]) => (fetched.has(id) ? id : (tracked.get(ref) ?? [])));
  return { commits: commitsBeyond(known), tagged };
}

function targetsOf(
  repository: Repository,
  updates: readonly RefUpdate[],
): Pick<Arrivals, 'tagged'> & { tips: string[] } {
  const written = updates.flatMap(({ ref, to }) => (to === undefined ? [] : `${to}^{} ${ref}`));
  const targets = gitLines(repository, ['cat-file', '--batch-check=%(objectname) %(objecttype) %(rest)'], written).map(
    (line) => {
      const [id = '', type = '', ref = ''] = line.split(' ');
      if (type === 'missing') throw new Error(`The pushed object ${id} cannot be read`);
      return { id, type, ref };
    },
  );
  return {
    tips: targets.filter(({ type }) => type === 'commit').map(({ id }) => id),
    tagged: targets.filter(({ type }) => type !== 'commit'),
  };
}

/** Those of the ids that are commits which this repository has. A partial clone must not fetch the others. */
function commitsAmong({ cwd, env }: GitPlace, ids: readonly string[]): Set<string> {
  const place = { cwd, env: { ...env, GIT_NO_LAZY_FETCH: '1' } };
  const lines = gitLines(place, ['cat-file', '--batch-check=%(objectname) %(objecttype)'], ids);
  return new Set(lines.flatMap((line) => /^(\w+) commit$/.exec(line)?.[1] ?? []));
}

/** By the name that each has on the remote. */
function trackedBranches(repository: Repository, remote: string): Map<string, string> {
  const prefix = `refs/remotes/${remote}/`;
  const lines = gitLines(repository, ['for-each-ref', '--format=%(objectname)\t%(refname)', prefix]);
  return refMap(lines.map((line) => line.replace(prefix, 'refs/heads/')));
}

/** `undefined` if the remote does not answer without asking the user for something. */
function askRemote({ url, place: { cwd, env } }: Remote): Map<string, string> | undefined {
  const options = {
    cwd,
    env: { ...env, GIT_TERMINAL_PROMPT: '0', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' },
    // Without a terminal, ssh cannot ask for a passphrase.
    detached: true,
    windowsHide: true,
    timeout: REMOTE_PATIENCE_MS,
    maxBuffer: Infinity,
  };
  const { status, stdout } = spawnSync('git', ['ls-remote', '--heads', '--tags', '--', url], options);
  return status === 0 ? refMap(String(stdout).split('\n').slice(0, -1)) : undefined;
}

function refMap(lines: readonly string[]): Map<string, string> {
  return new Map(lines.map((line) => line.split('\t')).map(([id = '', ref = '']) => [ref, id]));
}

/** The two ways into the stage: git runs a hook, or the user names a range. */

import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { arrivalsInRange, arrivalsReceived, arrivalsSent } from './arrivals.ts';
import { parseUpdates } from './git-output.ts';
import { openRepository, type GitPlace } from './git.ts';
import type { GuardHook } from './hook-script.ts';
import type { Ingress } from './ingress.ts';

export function ingressOfRange(range: readonly string[]): Ingress {
  const repository = openRepository(takeGitEnvironment());
  const arrivals = arrivalsInRange(repository, range);
  return { repository, arrivals, title: `Check of ${range.join(' ')}`, branch: undefined };
}

/** `undefined` when the push changes no ref. */
export async function ingressOfPush(hook: GuardHook, [name = '', url = '']: string[]): Promise<Ingress | undefined> {
  const updates = parseUpdates(hook, await text(process.stdin));
  if (updates.length === 0) return undefined;
  const place = takeGitEnvironment();
  const repository = openRepository(place);
  const arrivals =
    hook === 'pre-receive'
      ? arrivalsReceived(repository, updates)
      : arrivalsSent(repository, updates, { name, url, place });
  // The remote stays out of the record, since its URL may hold a password.
  const refs = updates.map(({ ref }) => ref.replace(/^refs\/(heads|tags)\//, ''));
  const branch = refs[updates.findIndex(({ ref }) => ref.startsWith('refs/heads/'))];
  return {
    repository,
    arrivals,
    title: `${hook === 'pre-receive' ? 'Incoming push' : 'Push'} to ${refs.join(', ')}`,
    branch,
  };
}

/** Moves what git set out of this process's environment, where a service started from here would inherit it. */
function takeGitEnvironment(): GitPlace {
  const env = { ...process.env };
  for (const name of Object.keys(env)) if (name.startsWith('GIT_')) delete process.env[name];
  const folders = env['PATH']?.split(delimiter).filter((folder) => folder !== env['GIT_EXEC_PATH']);
  if (folders) process.env['PATH'] = folders.join(delimiter);
  return { cwd: process.cwd(), env };
}

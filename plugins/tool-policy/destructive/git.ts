import type { Hit } from '../../sdk/index.ts';
import { gitParts, hasFlag, operandsOf, type Command } from '../shell/command.ts';
import { commandPattern } from '../shell/pattern.ts';
import { doubtful, HARM } from './harm.ts';

const MAIN_BRANCH = /(?:^|:|heads\/)(?:main|master|trunk|develop|production|prod|release)$/;

const DISCARDING = [
  'reset --hard|--merge',
  'clean -f|--force !-n',
  'checkout -f|--force',
  'checkout .|./|:/ !--ours|--theirs|-p|--patch',
  'checkout HEAD * !-b|-B|-p|--patch',
  'switch -f|--force|--discard-changes',
  'restore !-S|--staged|-p|--patch',
  'restore -W|--worktree',
  'stash drop|clear',
  'branch -D',
  'branch -d|--delete -f|--force',
  'worktree remove -f|--force',
  'reflog expire|delete',
  'update-ref -d',
  'rm -r -f|--force . !--cached|-n',
  'read-tree --reset -u',
  'checkout-index -f|--force -a|--all',
  'submodule deinit -f|--force',
  'prune !-n',
  'filter-branch',
  'filter-repo !--analyze',
].map(commandPattern);

const DISCARDING_ELSEWHERE = [
  'hg revert -a|--all',
  'hg update|up -C|--clean',
  'hg purge|strip !-p|--print',
  'svn revert -R|--recursive',
].map(commandPattern);

export function gitHarm(command: Command): Hit | undefined {
  if (command.name !== 'git') return DISCARDING_ELSEWHERE.some((matches) => matches(command)) ? HARM.work : undefined;
  const { verb, rest: args } = gitParts(command);
  if (verb === 'push') return pushHarm(args, command.drivenBy !== undefined);
  if (verb === 'checkout' && args.slice(0, -1).includes('--') && !hasFlag(args, '--ours', '--theirs', '-p'))
    return HARM.work;
  if (verb === 'gc' && args.some((arg) => /^--prune=(?:now|all)$/.test(arg))) return HARM.work;
  return DISCARDING.some((matches) => matches({ name: verb, args })) ? HARM.work : undefined;
}

function pushHarm(args: string[], isForMany: boolean): Hit | undefined {
  if (hasFlag(args, '-n')) return undefined;
  const refs = operandsOf(args, ['-o', '--push-option']);
  if (hasFlag(args, '-f', '--force', '--mirror') || refs.some((ref) => ref.startsWith('+'))) return HARM.remote;
  const deletes = hasFlag(args, '-d', '--delete', '--prune') || refs.some((ref) => ref.startsWith(':'));
  if (!deletes && !hasFlag(args, '--force-with-lease')) return undefined;
  return isForMany || refs.some((ref) => MAIN_BRANCH.test(ref)) ? HARM.remote : doubtful(HARM.remote);
}

import { hasFlag, setOf, type Command } from './command.ts';

/** These hand options on to what they run, or have no dry run to ask for. */
const NO_DRY_RUN = setOf('rm sh bash zsh dash ksh eval source . find psql mysql sqlite3 python python3 node perl ruby');

/** A dry run, or a call for help. */
export function isRehearsal({ name, args }: Command): boolean {
  if (NO_DRY_RUN.has(name)) return false;
  if (name === 'rsync' && hasFlag(args, '-n')) return true;
  const isAwsHelp = name === 'aws' && args.at(-1) === 'help';
  return (
    isAwsHelp || args[0] === 'help' || hasFlag(args, '--dry-run', '--dryrun', '--help', '-help', '--version', '-WhatIf')
  );
}

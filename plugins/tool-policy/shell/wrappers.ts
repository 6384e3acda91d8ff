/** Commands that run other commands. */

import { afterOptions, hasFlag, operandsOf, programName, setOf, valueOf, type Command } from './command.ts';
import { innerOfCode, INTERPRETER } from './inline-code.ts';

/** Words to run as they are, or text for a shell. */
export type Inner = string[] | string;

export const SHELLS = setOf('sh bash zsh dash ksh ash fish csh tcsh');

/** For each prefix: its options that take a value, and how many operands come before the command. */
const PREFIXES = new Map<string, [valued: string, operands?: number]>([
  ['sudo', ['-u -g -h -p -C -D -R -T -U --user --group --chdir']],
  ['doas', ['-u -C']],
  ['pkexec', ['--user']],
  ['env', ['-u -C --unset --chdir']],
  ['timeout', ['-s -k --signal --kill-after', 1]],
  ['nice', ['-n']],
  ['ionice', ['-c -n']],
  ['stdbuf', ['-i -o -e']],
  ['time', ['-f -o']],
  ['exec', ['-a']],
  ['strace', ['-e -o -p']],
  ['chroot', ['', 1]],
  ['taskset', ['', 1]],
  ['flock', ['-w -E', 1]],
  ['sshpass', ['-p -f']],
  ['npx', ['-p --package']],
  ['wsl', ['-d -u']],
  ['xargs', ['-I -n -P -L -d -E -s -a --max-args --max-procs --delimiter']],
  ['parallel', ['-j -n -I']],
  ...[...setOf('command builtin nohup setsid busybox caffeinate unbuffer bunx pnpx cross-env coproc')].map(
    (name): [string, [string]] => [name, ['']],
  ),
]);
/** `npm run` names a script of the project's, and not a program. */
const RUNNER = /^(?:(?:npm|pnpm|yarn|bun|bundle) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pipx) run)$/;
const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w'.split(' ');
const CONTAINER_VALUED = '-e -u -w -n -c --env --user --workdir --namespace --container --env-file'.split(' ');
const FIND_ACTIONS = setOf('-exec -execdir -ok -okdir');

export function innerOf(command: Command): Inner[] {
  const { name, args, stdin } = command;
  const orStdin = (script: string | undefined): Inner[] => [script || stdin || ''];
  if (name === 'command' && hasFlag(args.slice(0, 1), '-v', '-V')) return [];
  if (name === 'env' && args[0] === '-S') return [args.slice(1).join(' ')];
  if (name === 'flock' && args.includes('-c')) return orStdin(valueOf(args, '-c'));

  const prefix = PREFIXES.get(name);
  if (prefix) {
    const words = afterOptions(args, prefix[0].split(' ')).slice(prefix[1]);
    if (name === 'xargs' && stdin) return [withArguments(words, stdin, valueOf(args, '-I'))];
    return [name === 'sudo' && words.length === 0 && hasFlag(args, '-s', '-i') ? ['sh'] : words];
  }
  if (SHELLS.has(name)) return orStdin(scriptOption(args));
  if (INTERPRETER.test(name) || name === 'awk') return innerOfCode(command);
  if (RUNNER.test(`${name} ${args[0]}`)) return [afterOptions(args.slice(1))];

  switch (name) {
    case 'eval':
    case 'iex':
    case 'invoke-expression':
      return orStdin(args.join(' '));
    case 'watch':
      return [afterOptions(args, ['-n']).join(' ')];
    case 'alias':
      return args.map((arg) => arg.slice(arg.indexOf('=') + 1));
    case 'trap':
      return operandsOf(args).slice(0, 1);
    case 'su':
    case 'runuser':
    case 'script':
      return orStdin(valueOf(args, '-c', '--command'));
    case 'ssh':
      return orStdin(afterOptions(afterOptions(args, SSH_VALUED).slice(1), SSH_VALUED).join(' '));
    case 'cmd':
    case 'powershell':
    case 'pwsh':
      return orStdin(windowsScript(args));
    case 'find':
      return findActions(args);
    case 'docker':
    case 'podman':
    case 'docker-compose':
    case 'kubectl':
    case 'oc':
      if (!args.includes('exec')) return [];
      if (args.includes('--')) return [args.slice(args.indexOf('--') + 1)];
      return [afterOptions(args.slice(args.indexOf('exec') + 1), CONTAINER_VALUED).slice(1)];
    case 'git':
      if (args[0] === 'rebase') return [valueOf(args, '-x', '--exec') ?? ''];
      return args[0] === 'submodule' && args[1] === 'foreach' ? [afterOptions(args.slice(2)).join(' ')] : [];
    default:
      return [];
  }
}

/** The text after a shell's `-c`. */
export function scriptOption(args: readonly string[]): string | undefined {
  const at = args.findIndex((arg) => hasFlag([arg], '-c'));
  return at === -1 ? undefined : afterOptions(args.slice(at + 1), ['-o'])[0];
}

function withArguments(words: string[], input: string, placeholder: string | undefined): string[] {
  const isScript = SHELLS.has(programName(words[0] ?? ''));
  const given = isScript ? [input.trim()] : input.trim().split(/\s+/);
  return placeholder && !words.includes(placeholder)
    ? words
    : [...words.filter((word) => word !== placeholder), ...given];
}

function windowsScript(args: string[]): string {
  const encoded = args.findIndex((arg) => /^-e(?:c|nc(?:odedcommand)?)?$/i.test(arg));
  if (encoded !== -1) return Buffer.from(args[encoded + 1] ?? '', 'base64').toString('utf16le');
  return args.slice(args.findIndex((arg) => /^(?:\/[ck]|-c|-command)$/i.test(arg)) + 1).join(' ');
}

function findActions(args: string[]): string[][] {
  const actions: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (arg === ';' || arg === '+') open = undefined;
    else if (open) open.push(arg);
    else if (FIND_ACTIONS.has(arg)) actions.push((open = []));
  }
  return actions;
}

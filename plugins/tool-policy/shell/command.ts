/** One simple command, with its quotes removed. What only running it would tell stays as `$NAME` or `$(…)`. */
export interface Command {
  /** Lower case, without its folder or `.exe`. */
  name: string;
  args: string[];
  /** As far as `cd` and the call tell it. */
  folder: string;
  /** `GATEHOUSE_HOME` or an agent's base URL, if the script has set it by then. An unset one is empty. */
  variable: (name: string) => string | undefined;
  redirects: Redirect[];
  /** Its standard input, where the script spells that out. */
  stdin?: string;
  /** The commands whose output it gets, on standard input or as an argument. */
  piped?: Command;
  substituted: Command[];
  /** Its program is itself the output of another. */
  isComputed?: boolean;
  /** The function whose body it is in. */
  within?: string;
  /** A `find` or `xargs` that adds arguments to it. */
  drivenBy?: Command;
  /** Where it is written, or the outermost command that holds it. */
  place?: Place;
}

/** A part of one of a call's strings. */
export interface Place {
  source: string;
  start: number;
  end: number;
}

export interface Redirect {
  mode: 'read' | 'write' | 'append';
  path: string;
}

/** Too deep, too long or too slow to read. */
export class TooComplex extends Error {}

export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|com)$/, '');
}

export function setOf(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** `-f` is also found in `-rf`, and `--force` in `--force=true`. */
export function hasFlag(args: readonly string[], ...flags: string[]): boolean {
  const end = args.indexOf('--');
  return (end === -1 ? args : args.slice(0, end)).some((arg) =>
    flags.some((flag) =>
      flag.length === 2 && flag.startsWith('-')
        ? /^-[a-zA-Z\d]{1,6}$/.test(arg) && arg.includes(flag.charAt(1))
        : arg === flag || (arg.startsWith(`${flag}=`) && !/=(?:false|none)$/.test(arg)),
    ),
  );
}

export function operandsOf(args: readonly string[], valued: readonly string[] = []): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.filter((arg, at) => at > end || (!arg.startsWith('-') && !valued.includes(args[at - 1] ?? '')));
}

/** The arguments from the first operand on. `valued` are the options that take the next word. */
export function afterOptions(args: readonly string[], valued: readonly string[] = []): string[] {
  let at = 0;
  while (args[at]?.startsWith('-')) at += valued.includes(args[at] ?? '') ? 2 : 1;
  return args.slice(at);
}

export function valueOf(args: readonly string[], ...flags: string[]): string | undefined {
  for (const [at, arg] of args.entries()) {
    if (flags.includes(arg)) return args[at + 1];
    if (flags.some((flag) => arg.startsWith(`${flag}=`))) return arg.slice(arg.indexOf('=') + 1);
  }
  return undefined;
}

const MAX_SOURCES = 16;

/** The nearest commands whose output reaches this one. */
export function sourcesOf(command: Command): Command[] {
  const found = [command];
  for (const { piped, substituted } of found) {
    if (found.length > MAX_SOURCES) break;
    found.push(...(piped ? [piped] : []), ...substituted.slice(0, MAX_SOURCES));
  }
  return found.slice(1);
}

export function gitParts({ args }: Command): { verb: string; rest: string[] } {
  const [verb = '', ...rest] = afterOptions(args, ['-C', '-c', '--git-dir', '--work-tree', '--namespace']);
  return { verb, rest };
}

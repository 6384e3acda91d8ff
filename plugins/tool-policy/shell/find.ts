import { sourcesOf, type Command } from './command.ts';

export interface Search {
  roots: string[];
  /** The patterns of `-name` and `-path`, except negated ones. */
  names: string[];
  /** It picks among the files, by name or otherwise. */
  isNarrowed: boolean;
  /** The roots, or the names below the first of them. */
  targets: string[];
}

const MAX_PATHS = 32;
const NAME_TEST = /^-i?(?:name|path|wholename)$/;
const OTHER_TEST = /^-(?:i?regex|[amc](?:time|min)|newer\w*|size|empty|user|group|perm|inum|xtype|nouser)$/;
const searches = new WeakMap<Command, Search>();

/** What a `find` looks for. For `xargs`, that of the `find` which feeds it. */
export function findOf(command: Command): Search | undefined {
  const find = command.name === 'find' ? command : sourcesOf(command).find(({ name }) => name === 'find');
  if (!find) return undefined;
  // Each of its actions asks, so working it out again would be quadratic.
  const search = searches.get(find) ?? searchOf(find.args);
  searches.set(find, search);
  const isFiltered = find !== command && command.piped !== find;
  return isFiltered ? { ...search, isNarrowed: true } : search;
}

function searchOf(all: string[]): Search {
  const args = all.filter((arg) => !/^-[HLP]$/.test(arg));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const given = args.slice(0, firstTest === -1 ? undefined : firstTest).slice(0, MAX_PATHS);
  const roots = given.length > 0 ? given : ['.'];
  const names = args
    .filter((arg, at) => NAME_TEST.test(args[at - 1] ?? '') && !/^(?:!|-not)$/.test(args[at - 2] ?? '') && arg !== '*')
    .slice(0, MAX_PATHS);
  const isNarrowed =
    names.length > 0 || args.some((arg, at) => OTHER_TEST.test(arg) || (arg === 'l' && args[at - 1] === '-type'));
  return { roots, names, isNarrowed, targets: names.length > 0 ? names.map((name) => `${roots[0]}/${name}`) : roots };
}

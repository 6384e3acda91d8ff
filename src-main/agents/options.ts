export interface FoundOption {
  value: string;
  /** The arguments that it takes up, as for `slice`. */
  start: number;
  end: number;
}

/** After `--` nothing is an option. */
export function beforeDashes(args: readonly string[]): string[] {
  const dashes = args.indexOf('--');
  return args.slice(0, dashes === -1 ? undefined : dashes);
}

/** Each use of an option that takes a value: `--name V`, `--name=V`, `-n V`, `-n=V` or `-nV`. */
export function findOptions(args: readonly string[], ...names: string[]): FoundOption[] {
  const options = beforeDashes(args);
  const found: FoundOption[] = [];
  for (let at = 0; at < options.length; at++) {
    const arg = options[at] ?? '';
    const next = options[at + 1];
    if (names.includes(arg)) {
      if (next !== undefined) found.push({ value: next, start: at, end: ++at + 1 });
      continue;
    }
    const name = names.find((each) => arg.startsWith(each.startsWith('--') ? `${each}=` : each));
    if (name) found.push({ value: arg.slice(name.length).replace(/^=/, ''), start: at, end: at + 1 });
  }
  return found;
}

export function lastOption(args: readonly string[], ...names: string[]): string | undefined {
  return findOptions(args, ...names).at(-1)?.value;
}

export function withoutOptions(args: readonly string[], ...names: string[]): string[] {
  const found = findOptions(args, ...names);
  return args.filter((_, at) => !found.some(({ start, end }) => at >= start && at < end));
}

export function hasFlag(args: readonly string[], ...names: string[]): boolean {
  return beforeDashes(args).some((arg) => names.includes(arg));
}

/** The first argument that is neither an option nor the value of one of `valued`. */
export function firstOperand(args: readonly string[], valued: readonly string[]): string | undefined {
  return withoutOptions(beforeDashes(args), ...valued).find((arg) => !arg.startsWith('-'));
}

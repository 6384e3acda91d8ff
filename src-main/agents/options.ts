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

const OPTION = /^(--?[a-z][\w-]*)(?:=(.*))?$/is;

/** An option, or an operand, which has no name. */
export interface Word extends Omit<FoundOption, 'value'> {
  name: string | undefined;
  value: string | undefined;
  /** Written as `-nV`. */
  isJoined: boolean;
}

/**
 * Reads the arguments up to `--`. An option that takes a value has it as `--name V`, `--name=V`, `-n V`, `-n=V`
 * or `-nV`. Where a value may be left out, the next option follows at once, so an option is never a value.
 */
export function readWords(args: readonly string[], takesValue: (name: string) => boolean): Word[] {
  const options = beforeDashes(args);
  const words: Word[] = [];
  for (let start = 0; start < options.length; start = words.at(-1)?.end ?? 0) {
    const [arg = '', next] = options.slice(start, start + 2);
    const isJoined = /^-[a-z][^=]/i.test(arg) && takesValue(arg.slice(0, 2));
    const [, name, attached] = isJoined ? [arg, arg.slice(0, 2), arg.slice(2)] : (OPTION.exec(arg) ?? []);
    const takesNext = name && attached === undefined && takesValue(name) && next !== undefined && !OPTION.test(next);
    if (takesNext) words.push({ name, value: next, isJoined, start, end: start + 2 });
    else words.push({ name, value: name === undefined ? arg : attached, isJoined, start, end: start + 1 });
  }
  return words;
}

/** Each use of an option that takes a value. */
export function findOptions(args: readonly string[], ...names: string[]): FoundOption[] {
  return readWords(args, (name) => names.includes(name)).flatMap(({ name = '', value, start, end }) =>
    names.includes(name) && value !== undefined ? { value, start, end } : [],
  );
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

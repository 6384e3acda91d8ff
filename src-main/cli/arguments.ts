import { InvalidArgumentError, type Command } from 'commander';
import { isName, NAME_RULE } from '../contract/names.ts';

export const JSON_FLAG = ['--json', 'print JSON'] as const;

export function portArgument(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is 1 to 65535, or 0 for any free one.');
}

export function countArgument(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

/** A negated term looks like an option, so a command with a filter allows unknown ones, and this refuses them. */
export function filterOf(terms: string[], command: Command): string {
  const unknown = terms.find((term) => /^--[a-z-]+(=|$)/.test(term));
  if (unknown !== undefined) command.error(`error: unknown option '${unknown}'`);
  return terms.join(' ');
}

export function nameArgument(text: string): string {
  if (isName(text)) return text;
  throw new InvalidArgumentError(`Use ${NAME_RULE}.`);
}

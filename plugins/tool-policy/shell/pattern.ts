import { hasFlag, type Command } from './command.ts';

/** Two stars in a pattern take quadratic time. */
const MAX_WORD_LENGTH = 512;

/**
 * A test for commands, written like one: `docker|podman volume rm|prune -f|--force !--filter`.
 * After the program, plain words must come in that order, options anywhere, and nothing marked `!` at all.
 * `*` stands for any rest of a word. Only options tell upper from lower case.
 */
export function commandPattern(pattern: string): (command: Pick<Command, 'name' | 'args'>) => boolean {
  const parts = pattern.split(' ').slice(1);
  const programs = new Set(programsOf(pattern));
  const inOrder = parts.filter((part) => !/^[-!]/.test(part)).map(wordTest);
  const needed = parts.filter((part) => part.startsWith('-')).map(anywhereTest);
  const barred = parts.filter((part) => part.startsWith('!')).map((part) => anywhereTest(part.slice(1)));

  return ({ name, args }) => {
    if (!programs.has(name)) return false;
    const matched = args.reduce((count, arg) => count + (inOrder[count]?.(arg) ? 1 : 0), 0);
    return matched === inOrder.length && needed.every((test) => test(args)) && !barred.some((test) => test(args));
  };
}

export function programsOf(pattern: string): string[] {
  return pattern.replace(/ .*/, '').toLowerCase().split('|');
}

function wordTest(choices: string): (word: string) => boolean {
  const source = choices.replace(/[.+$?]/g, '\\$&').replaceAll('*', '.*');
  const expression = new RegExp(`^(?:${source})$`, 'is');
  return (word) => expression.test(word.slice(0, MAX_WORD_LENGTH));
}

function anywhereTest(choices: string): (args: readonly string[]) => boolean {
  if (choices.startsWith('-')) return (args) => hasFlag(args, ...choices.split('|'));
  const test = wordTest(choices);
  return (args) => args.some(test);
}

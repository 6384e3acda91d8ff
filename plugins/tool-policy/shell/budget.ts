import { sourcesOf, TooComplex, type Command } from './command.ts';

const WORK = { base: 200_000, perCharacter: 24 };
const CPU_MICROSECONDS = { base: 1_500_000, perCharacter: 10 };
const FREE_CHECKS = 8;

/** Keeps the reading of one call linear in its length, whatever its expansions, loops and nested scripts multiply. */
export class Budget {
  #work: number;
  readonly #allowed: number;
  #deadline: number | undefined;
  #asked = 0;

  constructor(length: number) {
    this.#work = WORK.base + WORK.perCharacter * length;
    this.#allowed = CPU_MICROSECONDS.base + CPU_MICROSECONDS.perCharacter * length;
  }

  spend(characters: number): void {
    this.#work -= characters + 1;
    if (this.#work < 0) throw new TooComplex();
  }

  /** A command costs its own text, and a little for each other text that the rules will look at on its account. */
  spendOn(command: Command): void {
    const { args, stdin = '', folder, redirects, drivenBy } = command;
    const related = [...sourcesOf(command), ...(drivenBy ? [drivenBy, ...sourcesOf(drivenBy)] : [])];
    const glanced = related.reduce((sum, source) => sum + lengthOf(source.args), 0);
    const paths = args.length + redirects.length;
    this.spend(lengthOf(args) + stdin.length + glanced / 8 + (paths * (folder.length + stdin.length / 16)) / 16);
  }

  /** For the parser, whose recovery from errors is not linear. CPU time, so that a busy machine changes nothing. */
  isOverdue(): boolean {
    // Reading the clock is a system call, and an everyday command is parsed before this has been asked often.
    if (++this.#asked < FREE_CHECKS) return false;
    return cpuTime() > (this.#deadline ??= cpuTime() + this.#allowed);
  }
}

function lengthOf(words: string[]): number {
  return words.reduce((sum, word) => sum + word.length + 1, 0);
}

function cpuTime(): number {
  return process.cpuUsage().user;
}

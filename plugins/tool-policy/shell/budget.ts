import { TooComplex } from './command.ts';

const WORK = { base: 200_000, perCharacter: 24 };
const CPU_MICROSECONDS = { base: 1_500_000, perCharacter: 10 };

/** Keeps the reading of one call linear in its length, whatever its expansions, loops and nested scripts multiply. */
export class Budget {
  #work: number;
  readonly #deadline: number;

  constructor(length: number) {
    this.#work = WORK.base + WORK.perCharacter * length;
    this.#deadline = cpuTime() + CPU_MICROSECONDS.base + CPU_MICROSECONDS.perCharacter * length;
  }

  spend(characters: number): void {
    this.#work -= characters + 1;
    if (this.#work < 0) throw new TooComplex();
  }

  /** For the parser, whose recovery from errors is not linear. CPU time, so that a busy machine changes nothing. */
  isOverdue(): boolean {
    return cpuTime() > this.#deadline;
  }
}

function cpuTime(): number {
  return process.cpuUsage().user;
}

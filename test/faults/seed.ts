// The one seed and long-form switch, for the fault suite and the readers' property tests.
import { createHash, randomInt } from 'node:crypto';

export const LONG = process.env['FAULTS'] === 'long';
export const SEED = Number(process.env['FAULTS_SEED'] ?? (LONG ? randomInt(2 ** 31) : 7447));
if (!Number.isSafeInteger(SEED)) throw new Error('FAULTS_SEED must be a whole number.');

/** For a trial that starts many processes. */
export const SLOW = { timeout: LONG ? 3_600_000 : 120_000 };

/** Options for fast-check, which prints the seed when a property fails. */
export const fuzzing = (numRuns: number) => ({ seed: SEED, numRuns: LONG ? numRuns * 20 : numRuns });

/** Random choices that follow from the seed and a name, so that each client's do not depend on the others' timing. */
export function dice(name: string) {
  let draws = 0;
  const bytes = (length: number) =>
    createHash('shake256', { outputLength: length }).update(`${SEED} ${name} ${draws++}`).digest();
  const below = (limit: number) => bytes(4).readUInt32LE() % limit;
  return {
    below,
    oneIn: (times: number) => below(times) === 0,
    pick: <Each>(choices: readonly Each[]) => choices[below(choices.length)],
    /** Text that does not compress. */
    text: (length: number) => bytes(length).toString('base64').slice(0, length),
  };
}

export type Dice = ReturnType<typeof dice>;

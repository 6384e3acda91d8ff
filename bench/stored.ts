import { appendFileSync, cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { SetUpError } from '../scripts/set-up/basics.ts';
import { homeAt, type Home } from '../src-main/home/paths.ts';
import { databaseFile } from '../src-main/record/database.ts';
import { seed } from './window/seed.ts';

const FEWEST = 2000;

interface Wanted {
  /** As typed after `--exchanges`. */
  exchanges: string;
  /** Where the record is kept for the next run, under this name. */
  keep: string | undefined;
  name?: string;
  shape?: Parameters<typeof seed>[2];
}

/** Gives `work` a copy of a large record in a scratch folder. */
export async function withStoredRecord<Result>(
  { exchanges: typed, keep, name = 'record', shape }: Wanted,
  work: (home: Home, scratch: string) => Promise<Result>,
): Promise<Result> {
  const exchanges = Number(typed);
  if (!Number.isInteger(exchanges) || exchanges < FEWEST)
    throw new SetUpError(`--exchanges takes a whole number from ${FEWEST} up.`);
  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  try {
    const seeded = resolve(keep ?? scratch, `${name}-of-${exchanges}`);
    if (!existsSync(join(seeded, 'complete'))) {
      rmSync(seeded, { recursive: true, force: true });
      console.error(`Storing ${exchanges} exchanges, which takes some minutes.`);
      seed(homeAt(seeded), exchanges, shape);
      appendFileSync(join(seeded, 'complete'), '');
    }
    const home = homeAt(join(scratch, 'home'));
    cpSync(seeded, home.root, { recursive: true });
    // Else the record's first commits would wait for the whole copy to reach the disk.
    appendFileSync(databaseFile(home.record), '', { flush: true });
    return await work(home, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

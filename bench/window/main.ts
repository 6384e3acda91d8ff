// Usage: npm run bench -- window [--exchanges N] [--minutes N] [--keep FOLDER] [--json]. See docs/performance.md.
import { appendFileSync, cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fail, SetUpError } from '../../bin/launcher/basics.cjs';
import { homeAt } from '../../src-main/home/paths.ts';
import { databaseFile } from '../../src-main/record/database.ts';
import { table } from '../report.ts';
import { launch, type App } from './app.ts';
import { idleCpu, memory, opening, rowDelay, scrolling, searching, spread, type Figure } from './figures.ts';
import { Load, PER_SECOND } from './load.ts';
import { seed } from './seed.ts';

const LAUNCHES = 3;
const WARM_UP_MS = 5000;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      exchanges: { type: 'string', default: '100000' },
      minutes: { type: 'string', default: '3' },
      keep: { type: 'string' },
      json: { type: 'boolean' },
    },
  });
  const [exchanges, minutes] = [Number(values.exchanges), Number(values.minutes)];
  if (!(Number.isInteger(exchanges) && exchanges >= 2000 && minutes > 0 && minutes <= 120))
    throw new SetUpError('--exchanges takes a whole number from 2000 up, and --minutes a number up to 120.');
  console.error(`${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]}`);

  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  try {
    const seeded = resolve(values.keep ?? scratch, `record-of-${exchanges}`);
    if (!existsSync(join(seeded, 'complete'))) {
      rmSync(seeded, { recursive: true, force: true });
      console.error(`Storing ${exchanges} exchanges, which takes some minutes.`);
      seed(homeAt(seeded), exchanges);
      appendFileSync(join(seeded, 'complete'), '');
    }
    cpSync(seeded, join(scratch, 'home'), { recursive: true });
    flush(databaseFile(homeAt(join(scratch, 'home')).record));
    const figures = await measure(scratch, minutes);
    console.log(values.json ? JSON.stringify({ exchanges, figures }) : table(['', 'Target', 'Measured'], figures));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Else the record's first commits would wait for the whole copy to reach the disk. */
function flush(file: string): void {
  appendFileSync(file, '', { flush: true });
}

async function measure(scratch: string, minutes: number): Promise<Figure[]> {
  const home = homeAt(join(scratch, 'home'));
  const load = new Load();
  let app: App | undefined;
  try {
    // The first start of a home makes its keys, and is not timed.
    app = await launch(home, scratch);
    const provider = await load.listen();
    for (const name of Object.keys((await app.client.policy()).providers)) await app.client.setProvider(name, provider);
    await app.client.pin({ source: 'block-phrase', settings: { phrase: 'a phrase that the workload never says' } });

    const launches: number[] = [];
    while (launches.length < LAUNCHES) {
      await app.quit();
      app = await launch(home, scratch);
      launches.push(app.launchMs);
    }
    const busy = await underLoad(app, load, minutes);
    return [['The feed after launch', '1500 ms', spread(launches)], ...busy, await idleCpu(app)];
  } finally {
    await app?.quit().catch(() => app?.electron.process().kill());
    load.close();
  }
}

async function underLoad(app: App, load: Load, minutes: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  const rate = await load.during(app.proxy, async () => {
    await sleep(WARM_UP_MS);
    for (const take of [rowDelay, scrolling, opening, searching]) figures.push(...told(await take(app, load)));
    figures.push(...(await memory(app, minutes)));
  });
  return [['Exchanges a second', String(PER_SECOND), rate.toFixed(1)], ...figures];
}

/** A run is long, so it shows its progress. */
function told(figures: Figure[]): Figure[] {
  for (const [what, , measured] of figures) console.error(`${what}: ${measured}`);
  return figures;
}

await main().catch(fail);

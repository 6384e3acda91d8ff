// Usage: npm run bench -- window [--exchanges N] [--minutes N] [--keep FOLDER] [--json]. See docs/performance.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fail, SetUpError } from '../../scripts/set-up/basics.ts';
import type { Home } from '../../src-main/home/paths.ts';
import { sayMachine, table } from '../report.ts';
import { withStoredRecord } from '../stored.ts';
import { launch, type App } from './app.ts';
import { idleCpu, memory, opening, rehearsal, rowDelay, scrolling, searching, spread, type Figure } from './figures.ts';
import { Load, PER_SECOND } from './load.ts';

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
  const { exchanges, keep } = values;
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 120)) throw new SetUpError('--minutes takes a number up to 120.');
  sayMachine();
  const figures = await withStoredRecord({ exchanges, keep }, (home, scratch) => measure(home, scratch, minutes));
  console.log(
    values.json
      ? JSON.stringify({ exchanges: Number(exchanges), figures })
      : table(['', 'Target', 'Measured'], figures),
  );
}

async function measure(home: Home, scratch: string, minutes: number): Promise<Figure[]> {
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
    const rehearsed = await rehearsal(app);
    const busy = await underLoad(app, load, minutes);
    return [['The feed after launch', '1500 ms', spread(launches)], rehearsed, ...busy, await idleCpu(app)];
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

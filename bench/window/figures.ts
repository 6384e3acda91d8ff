import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../report.ts';
import { cpuSeconds, footprint, type App, type Footprint } from './app.ts';
import { megabyteExchange, traffic } from './conversations.ts';
import { rowsAppearing, scrollFrames, timeToOpen, timeToSearch } from './in-page.ts';
import type { Load } from './load.ts';
import { STORED } from './seed.ts';

const REPEATS = 5;
const SETTLE_MS = 1000;
const MEMORY_SAMPLES = 6;
const IDLE_MS = 10_000;

// Made ahead, since making one would stall the agents and the mock, which share this process.
const LARGE = Array.from({ length: REPEATS }, (_, n) => megabyteExchange(`large ${n}`));

export type Figure = [what: string, target: string, measured: string];

export function spread(times: number[]): string {
  const high = times.length < 20 ? 'worst' : 'p95';
  return `median ${percentile(times, 50).toFixed(1)} ms, ${high} ${percentile(times, 95).toFixed(1)} ms`;
}

/** The replay behind the line beside the Enforce switch, which a window starts once. */
export async function rehearsal({ client }: App): Promise<Figure> {
  const began = performance.now();
  while ((await client.rehearsal.forecast()).progress) await sleep(SETTLE_MS);
  return ['The rehearsal after launch', '', `${((performance.now() - began) / 1000).toFixed(0)} s`];
}

export async function rowDelay({ page, client }: App): Promise<Figure[]> {
  const appeared = await page.evaluate(rowsAppearing, 10_000);
  const arrived = new Map((await client.exchanges({ limit: 1000 })).map(({ id, at }) => [id, Date.parse(at)]));
  const delays = appeared.map(([id, at]) => at - (arrived.get(id) ?? assert.fail(`Row ${id} is not in the record`)));
  return [['A row after its exchange', '100 ms', `${spread(delays)}, of ${delays.length} rows`]];
}

export async function scrolling({ page }: App): Promise<Figure[]> {
  const frames = await page.evaluate(scrollFrames, 600);
  await page.getByRole('button', { name: 'Back to live' }).click();
  const late = frames.filter((time) => time > 25).length;
  return [['A frame while scrolling', '16.7 ms', `${spread(frames)}, ${late} of ${frames.length} late`]];
}

export async function opening({ page, client, proxy }: App, load: Load): Promise<Figure[]> {
  const times: number[] = [];
  for (const exchange of LARGE) {
    await load.send(proxy, exchange);
    const [{ id } = assert.fail('It was not recorded')] = await client.exchanges({
      filter: `session:${exchange.session}`,
    });
    await sleep(SETTLE_MS);
    times.push(await page.evaluate(timeToOpen, { id, mark: exchange.mark }));
    await page.keyboard.press('Escape');
  }
  return [['A 1 MB exchange opened', '150 ms', spread(times)]];
}

export async function searching({ page }: App): Promise<Figure[]> {
  const oldest = traffic(STORED);
  const searches = {
    'a word in one old exchange': Array.from({ length: REPEATS }, () => oldest.next().value.mark),
    'a common word': ['return', 'const', 'string', 'type', 'schema'],
    'a phrase': ['"export function"', '"throw new error"', '"return false"', '"import type"', '"npm test"'],
    fields: ['tool:bash', 'verdict:would_block', 'repo:shop agent:codex', '-tool:read', 'model:sonnet status:2xx'],
  };
  const figures: Figure[] = [];
  for (const [kind, filters] of Object.entries(searches)) {
    const times: number[] = [];
    for (const filter of filters) {
      times.push(await page.evaluate(timeToSearch, filter));
      await page.getByLabel('Filter', { exact: true }).fill('');
      await sleep(SETTLE_MS);
    }
    figures.push([`A search for ${kind}`, '200 ms', spread(times)]);
  }
  return figures;
}

export async function memory(app: App, minutes: number): Promise<Figure[]> {
  const samples: Footprint[] = [];
  for (let n = 0; n < MEMORY_SAMPLES; n++) {
    await sleep((minutes * 60_000) / MEMORY_SAMPLES);
    samples.push(await footprint(app));
  }
  const course = (part: keyof Footprint): string => `${samples.map((each) => each[part].toFixed(0)).join(', ')} MB`;
  return [
    [`The service's memory over ${minutes} min`, 'flat', course('serviceMb')],
    ["The page's memory", 'flat', course('pageMb')],
    ["The page's heap", 'flat', course('heapMb')],
  ];
}

export async function idleCpu(app: App): Promise<Figure> {
  await sleep(IDLE_MS);
  const before = await cpuSeconds(app);
  await sleep(IDLE_MS);
  const share = (((await cpuSeconds(app)) - before) * 1000) / IDLE_MS;
  return ['CPU when idle', 'next to none', `${(share * 100).toFixed(2)}% of one core`];
}

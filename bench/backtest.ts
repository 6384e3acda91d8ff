// Usage: npm run bench -- backtest [--exchanges N] [--keep FOLDER] [--json]. docs/performance.md has the method.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fail } from '../scripts/set-up/basics.ts';
import type { Endpoints } from '../src-main/contract/api.ts';
import { Client } from '../src-main/contract/client.ts';
import { CUE_HEADER, DemoProvider } from '../src-main/demo/provider.ts';
import { sayMachine, table } from './report.ts';
import { withStoredRecord } from './stored.ts';

const CLI = join(import.meta.dirname, '..', 'dist', 'main', 'cli.js');
const PLUGINS = ['content-filter', 'tool-policy'];
/** With it a request averages about 300 KB. */
const MOST_RESULT = 12_000;
const [WARM_UP_MS, ALONE_MS, BETWEEN_CALLS_MS] = [2000, 5000, 20];
const TICKS_PER_SECOND = 100;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { exchanges: { type: 'string', default: '30000' }, keep: { type: 'string' }, json: { type: 'boolean' } },
  });
  sayMachine();
  const shape = { mostResult: MOST_RESULT, searchable: false };
  const wanted = { exchanges: values.exchanges, keep: values.keep, name: 'long-record', shape };
  const figures = await withStoredRecord(wanted, ({ root }) => measure(root));
  console.log(values.json ? JSON.stringify(figures) : table(['', 'Measured'], Object.entries(figures)));
}

async function measure(home: string): Promise<Record<string, string>> {
  const env = { PATH: process.env['PATH'], GATEHOUSE_HOME: home, GATEHOUSE_PORT: '0' };
  const service = spawn(process.execPath, [CLI, 'serve', '--json'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const provider = new DemoProvider(0);
  try {
    const [line] = (await once(createInterface({ input: service.stdout }), 'line')) as [string];
    const endpoints = JSON.parse(line) as Endpoints;
    const client = new Client(endpoints);
    const mock = await provider.listen();
    for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, mock);
    for (const source of PLUGINS) await client.pin({ source });
    const sizes = (await client.exchanges({ limit: 1000 })).map(({ requestBytes }) => requestBytes);

    const [began, before] = [performance.now(), processorSeconds(service.pid)];
    const { exchanges, notJudged, wouldStop, unjudged, notReplayable } = await client.rehearsal.backtest({});
    const [ended, after] = [performance.now(), processorSeconds(service.pid)];

    await client.arm();
    await liveCalls(endpoints.proxy, provider, sleep(WARM_UP_MS));
    const alone = await liveCalls(endpoints.proxy, provider, sleep(ALONE_MS));
    const beside = await liveCalls(endpoints.proxy, provider, client.rehearsal.backtest({}));
    return {
      'Exchanges judged': `${exchanges - notJudged - notReplayable.length} of ${exchanges}`,
      'Mean of the last 1,000 requests': `${Math.round(sizes.reduce((a, b) => a + b) / sizes.length / 1000)} KB`,
      'Would stop, unjudged, not replayable': [wouldStop, unjudged, notReplayable].map((ids) => ids.length).join(', '),
      'Wall time': `${((ended - began) / 1000).toFixed(1)} s`,
      'Processor time, service': `${(after.own - before.own).toFixed(1)} s`,
      'Processor time, plugins': `${(after.children - before.children).toFixed(1)} s`,
      'An armed live call, alone': alone,
      'The same, during a second backtest': beside,
    };
  } finally {
    provider.close();
    service.kill();
    await once(service, 'close');
  }
}

/** Times one small call after another, each with a new prompt, for as long as `meanwhile` lasts. */
async function liveCalls(proxy: string, provider: DemoProvider, meanwhile: Promise<unknown>): Promise<string> {
  const usage = { input_tokens: 1, output_tokens: 1, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
  const headers = { [CUE_HEADER]: provider.prepare({ model: 'm', content: [{ type: 'text', text: 'Done.' }], usage }) };
  const over = meanwhile.then(() => true);
  const times: number[] = [];
  while (!(await Promise.race([over, sleep(BETWEEN_CALLS_MS, false)]))) {
    const began = performance.now();
    const body = JSON.stringify({ stream: true, messages: [{ role: 'user', content: `It is ${began}` }] });
    await (await fetch(`${proxy}/live/anthropic/v1/messages`, { method: 'POST', headers, body })).text();
    times.push(performance.now() - began);
  }
  const at = (share: number): string | undefined =>
    times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]?.toFixed(1);
  return `median ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

/** Linux only; elsewhere NaN. `children` are those that have ended, as a backtest's plugins have. */
function processorSeconds(pid: number | undefined): Record<'own' | 'children', number> {
  const stat = process.platform === 'linux' ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '';
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const seconds = (at: number): number => (Number(fields[at]) + Number(fields[at + 1])) / TICKS_PER_SECOND;
  return { own: seconds(11), children: seconds(13) };
}

await main().catch(fail);

// Usage: npm run bench -- record [--exchanges N] [--keep FOLDER] [--json]. docs/performance.md has the method.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail } from '../scripts/set-up/basics.ts';
import type { ExchangeSummary } from '../src-main/contract/exchange.ts';
import type { Home } from '../src-main/home/paths.ts';
import { ended } from './contestant.ts';
import { startGatehouse } from './gatehouse.ts';
import { asMarkdown, sayMachine, type Report } from './report.ts';
import { withStoredRecord } from './stored.ts';

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { exchanges: { type: 'string', default: '300000' }, keep: { type: 'string' }, json: { type: 'boolean' } },
  });
  sayMachine();
  const rows = await withStoredRecord({ exchanges: values.exchanges, keep: values.keep }, timeCommands);
  const report = { title: `Commands on ${values.exchanges} exchanges`, rows };
  console.log(values.json ? JSON.stringify(report) : asMarkdown(report));
}

/** Each command runs once, in this order, so that it pays for whatever it is the first to need. */
async function timeCommands(home: Home, scratch: string): Promise<Report['rows']> {
  const over = new AbortController();
  const { cli, service } = await startGatehouse('headless', home, scratch, over.signal);
  const rows: Report['rows'] = {};
  const time = async (name: string, ...args: string[]): Promise<string> => {
    const began = performance.now();
    const output = await cli(...args);
    rows[name] = { Seconds: (performance.now() - began) / 1000 };
    return output;
  };
  try {
    await time('status', 'status');
    const [line = ''] = (await time('log, the last 100', 'log', '--last', '100', '--json')).split('\n');
    const { id, session } = JSON.parse(line) as ExchangeSummary;
    await time('log, a common word', 'log', '--last', '100', 'return');
    await time('log, a session', 'log', `session:${session}`);
    await time('show', 'show', id);
    await time('storage', 'storage');
    await time('stats', 'stats');
    await time('stats, again', 'stats');
    await time('export, a session', 'export', '--session', session ?? '', '--output', join(scratch, 'bundle'));
    await time('verify, that bundle', 'verify', join(scratch, 'bundle'));
    await time('trace, a text that never left', 'trace', 'no-such-text-anywhere');
    await time('verify', 'verify');
    await time('forget, a session', 'forget', session ?? '', '--yes');
    return rows;
  } finally {
    over.abort();
    await ended(service);
  }
}

await main().catch(fail);

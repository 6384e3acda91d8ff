// Gatehouse as a user runs it: built, and driven through its command line only.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { ExchangeSummary, Mode } from '../src-main/contract/exchange.ts';
import { ended, type Contestant, type Venue } from './contestant.ts';
import type { Turn } from './workloads.ts';

const BIN = join(import.meta.dirname, '..', 'bin', 'gatehouse.cjs');
const ABSENT_PHRASE = 'a phrase that the workload never says';
const MODES = { recording: undefined, observing: 'observe', enforcing: 'enforce' } as const;

type Cli = (...args: string[]) => Promise<string>;

export async function gatehouse(role: keyof typeof MODES, { upstream, folder, signal }: Venue): Promise<Contestant> {
  const store = join(folder, 'home');
  const env = { PATH: process.env['PATH'], HOME: folder, GATEHOUSE_HOME: store };
  const cli: Cli = async (...args) =>
    (await promisify(execFile)(process.execPath, [BIN, ...args], { env, maxBuffer: Infinity })).stdout;

  const serve = [BIN, 'serve', '--port', '0', '--control-port', '0', '--json'];
  const service = spawn(process.execPath, serve, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  signal.addEventListener('abort', () => service.kill());
  const { proxy } = JSON.parse(await firstLine(service.stdout)) as { proxy: string };

  await cli('provider', 'set', 'anthropic', upstream);
  if (role !== 'recording') {
    const settings = join(folder, 'settings.json');
    writeFileSync(settings, JSON.stringify({ phrase: ABSENT_PHRASE }));
    await cli('plugin', 'pin', 'block-phrase', '--yes', '--settings', settings);
  }
  if (role === 'enforcing') await cli('arm');

  return {
    name: `Gatehouse, ${role}`,
    url: new URL('/bench/anthropic', proxy).href,
    store,
    async finish(turns): Promise<void> {
      await checkRecord(cli, turns, MODES[role]);
      // A search brings the index up to date, so that it counts in the size on disk.
      assert.notEqual(await cli('log', '--json', 'const'), '', 'A search must find the source text');
      await cli('stop');
      await ended(service);
    },
  };
}

async function firstLine(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) return line;
  throw new Error('gatehouse serve ended before it was ready');
}

/** A proxy that drops records or verdicts would be fast for the wrong reason. */
async function checkRecord(cli: Cli, turns: Turn[], mode: Mode | undefined): Promise<void> {
  const exchanges = await settledLog(cli);
  assert.equal(exchanges.length, turns.length, 'The record must hold every exchange');

  for (const [n, turn] of turns.entries()) {
    const exchange = exchanges[n];
    assert.ok(exchange);
    const { id, outcome, standing, verdicts, requestBytes } = exchange;
    assert.deepEqual(
      { outcome, standing, requestBytes, modes: verdicts.map((verdict) => verdict.mode) },
      {
        outcome: 'forwarded',
        standing: mode ? 'allowed' : 'not_asked',
        requestBytes: turn.request.length,
        modes: mode ? [mode, mode] : [],
      },
    );
    // Each look costs a process, so only some bodies are read back.
    if (n % 100 !== 0 && n !== turns.length - 1) continue;
    assert.ok(
      (await cli('show', id, '--raw', 'request')) === turn.request.toString(),
      `Request ${id} came back changed`,
    );
    assert.ok((await cli('show', id, '--raw', 'response')) === turn.events.join(''), `Reply ${id} came back changed`);
  }
}

/** Observed verdicts may come after the traffic has gone. */
async function settledLog(cli: Cli): Promise<ExchangeSummary[]> {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const lines = (await cli('log', '--json')).split('\n').filter(Boolean);
    const exchanges = lines.map((line) => JSON.parse(line) as ExchangeSummary);
    if (exchanges.every(({ standing }) => standing !== 'judging') || Date.now() > deadline) return exchanges;
    await sleep(200);
  }
}

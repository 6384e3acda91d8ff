// Gatehouse as a user runs it: built, and driven through its command line only.
import assert from 'node:assert/strict';
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ROOT } from '../scripts/set-up/basics.ts';
import type { Status } from '../src-main/contract/api.ts';
import type { ExchangeSummary, Mode } from '../src-main/contract/exchange.ts';
import { electronBinary, electronLaunch } from '../src-main/home/electron.ts';
import { homeAt, type Home } from '../src-main/home/paths.ts';
import { ended, hasEnded, type Contestant, type Venue } from './contestant.ts';
import type { Turn } from './workloads.ts';

const BIN = join(ROOT, 'bin', 'gatehouse.cjs');
const PLUGINS = ['content-filter', 'tool-policy'];
const MODES = { recording: undefined, observing: 'observe', enforcing: 'enforce' } as const;
/** A window draws each exchange for some frames after it has ended. */
const WINDOW_SETTLE_MS = 80;

export type Role = keyof typeof MODES;
export type Shell = 'headless' | 'app';
type Logged = Pick<ExchangeSummary, 'id' | 'requestBytes'>;
type Cli = (...args: string[]) => Promise<string>;

interface Started {
  service: ChildProcess;
  status: Status;
  env: NodeJS.ProcessEnv;
  cli: Cli;
}

export async function startGatehouse(
  shell: Shell,
  home: Home,
  userFolder: string,
  signal: AbortSignal,
): Promise<Started> {
  const env = { PATH: process.env['PATH'], HOME: userFolder, GATEHOUSE_HOME: home.root };
  const cli: Cli = async (...args) =>
    (await promisify(execFile)(process.execPath, [BIN, ...args], { env, maxBuffer: Infinity })).stdout;
  const service = start(shell, env);
  signal.addEventListener('abort', () => service.kill());
  return { service, env, cli, status: await statusOnceUp(cli, service) };
}

export async function gatehouse(role: Role, shell: Shell, { upstream, folder, signal }: Venue): Promise<Contestant> {
  const home = homeAt(join(folder, 'home'));
  const { service, status, env, cli } = await startGatehouse(shell, home, folder, signal);
  await cli('provider', 'set', 'anthropic', upstream);
  if (role !== 'recording') for (const plugin of PLUGINS) await cli('plugin', 'pin', plugin, '--yes');
  if (role === 'enforcing') await cli('arm');

  return {
    name: `Gatehouse${shell === 'app' ? ' app' : ''}, ${role}`,
    url: new URL('/bench/anthropic', status.proxy).href,
    pid: status.pid,
    settleMs: shell === 'app' ? WINDOW_SETTLE_MS : undefined,
    bytesOnDisk: () => bytesIn(home.record),
    async finish(count, turns): Promise<void> {
      await verdictsIn(cli);
      const exchanges = await checkedLog(env, MODES[role]);
      assert.equal(exchanges.length, count, 'The record must hold every exchange');
      if (turns) await checkBodies(cli, exchanges, turns);
      await cli('stop');
      await ended(service);
    },
  };
}

function start(shell: Shell, env: NodeJS.ProcessEnv): ChildProcess {
  if (shell === 'headless')
    return spawn(process.execPath, [BIN, 'serve', '--port', '0'], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const { DISPLAY, XAUTHORITY } = process.env;
  return spawn(electronBinary(ROOT), [...electronLaunch(ROOT).args, '--disable-gpu'], {
    // Without a session bus, the keyring of whoever runs this is out of reach.
    env: { ...env, DISPLAY, XAUTHORITY, GATEHOUSE_PORT: '0', DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
    stdio: 'ignore',
  });
}

async function statusOnceUp(cli: Cli, service: ChildProcess): Promise<Status> {
  for (; ; await sleep(200)) {
    assert.ok(!hasEnded(service), 'Gatehouse ended before it was ready');
    const status = await cli('status', '--json').catch(() => undefined);
    if (status !== undefined) return JSON.parse(status) as Status;
  }
}

/** A proxy that drops records or verdicts would be fast for the wrong reason. */
async function checkedLog(env: NodeJS.ProcessEnv, mode: Mode | undefined): Promise<Logged[]> {
  const expected = {
    outcome: 'forwarded',
    standing: mode ? 'allowed' : 'not_asked',
    modes: mode ? PLUGINS.flatMap(() => [mode, mode]) : [],
  };
  const logged: Logged[] = [];
  const log = spawn(process.execPath, [BIN, 'log', '--json'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(log.stdout)) {
    const { id, requestBytes, outcome, standing, verdicts } = JSON.parse(line) as ExchangeSummary;
    assert.deepEqual({ outcome, standing, modes: verdicts.map((verdict) => verdict.mode) }, expected, line);
    logged.push({ id, requestBytes });
  }
  return logged;
}

async function checkBodies(cli: Cli, exchanges: Logged[], turns: Turn[]): Promise<void> {
  assert.deepEqual(
    exchanges.map(({ requestBytes }) => requestBytes),
    turns.map(({ request }) => request.length),
  );
  // Each look costs a process, so only some bodies are read back.
  for (const n of [0, turns.length >> 1, turns.length - 1]) {
    const raw = (side: string): Promise<string> => cli('show', exchanges[n]?.id ?? '', '--raw', side);
    assert.ok((await raw('request')) === turns[n]?.request.toString(), `Request ${n} came back changed`);
    assert.ok((await raw('response')) === turns[n]?.events.join(''), `Reply ${n} came back changed`);
  }
  // A search brings the index up to date, so that it counts in the size on disk.
  assert.notEqual(await cli('log', '--json', 'const'), '', 'A search must find the source text');
}

/** Observed verdicts may come after the traffic has gone. */
async function verdictsIn(cli: Cli): Promise<void> {
  const deadline = Date.now() + 30_000;
  while ((await cli('log', '--last', '1', 'verdict:judging')) !== '' && Date.now() < deadline) await sleep(200);
}

function bytesIn(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + lstatSync(join(parentPath, name)).size, 0);
}

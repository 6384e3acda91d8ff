// The built product, as a user meets it: a real `gatehouse serve` in a scratch home, with every
// provider pointed at a mock. Everything is cleaned up when the test finishes.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import type { Endpoints } from '../../src-main/contract/api.ts';
import { Client } from '../../src-main/contract/client.ts';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { send, type SendOptions } from './http.ts';
import { startProvider, type ProviderOptions } from './mock-provider.ts';

export const CLI = join(import.meta.dirname, '..', '..', 'dist', 'main', 'cli.js');

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export interface CliOptions {
  /** Laid over an environment that has nothing of the caller's but its PATH. */
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Then it gets SIGKILL. */
  killAfterMs?: number;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Stdout, byte for byte. */
  bytes: Buffer;
}

function environment(home: string, extra: Record<string, string> = {}) {
  return { PATH: process.env['PATH'], HOME: join(home, '..'), GATEHOUSE_HOME: home, GATEHOUSE_PORT: '0', ...extra };
}

export function runCli(
  home: string,
  args: string[],
  { env, cwd, input, killAfterMs }: CliOptions = {},
): Promise<CliResult> {
  return new Promise((resolve) => {
    const options = { env: environment(home, env), cwd, encoding: 'buffer', maxBuffer: 2 ** 30 } as const;
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, bytes, stderr) =>
      resolve({ code: child.exitCode, stdout: String(bytes), stderr: String(stderr), bytes }),
    );
    if (killAfterMs !== undefined) setTimeout(() => child.kill('SIGKILL'), killAfterMs);
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** Starts `gatehouse serve` on a home, and rejects with its stderr if it ends before it is ready. */
export async function serve(home: string, env?: Record<string, string>, launcher: string[] = []) {
  const [command, ...args] = [...launcher, process.execPath, CLI, 'serve', '--json'];
  const child = spawn(command, args, { env: environment(home, env) });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const exited = once(child, 'close');
  const kill = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    await exited;
  };
  onTestFinished(() => kill());

  const [line] = await Promise.race([
    once(createInterface({ input: child.stdout }), 'line'),
    exited.then(() => Promise.reject(new Error(stderr))),
  ]);
  const endpoints: Endpoints = JSON.parse(line);
  return { ...endpoints, endpoints, pid: child.pid, client: new Client(endpoints), stderr: () => stderr, kill, exited };
}

export interface GatehouseOptions extends ProviderOptions {
  /** For the service. */
  env?: Record<string, string>;
  /** A command that runs the service in its own place, such as `unshare`. */
  launcher?: string[] | undefined;
}

export async function startGatehouse({ env, launcher, ...providerOptions }: GatehouseOptions = {}) {
  const folder = scratchFolder();
  const home = join(folder, 'home');
  const provider = await startProvider(providerOptions);
  onTestFinished(() => provider.close());

  const gatehouse = {
    ...(await serve(home, env, launcher)),
    /** For the test's own files; `home` is inside it. */
    folder,
    home,
    provider,
    cli: (args: string[], options?: CliOptions) => runCli(home, args, options),
    /** Ends the service if it still runs, and starts another on the same home. */
    async restart(signal?: NodeJS.Signals) {
      await gatehouse.kill(signal);
      Object.assign(gatehouse, await serve(home, env, launcher));
    },
    /** Sends a request through the proxy; by default a POST to Anthropic's Messages API as the agent `claude`. */
    send: (body: unknown, options: SendOptions & { path?: string } = {}) =>
      send(gatehouse.proxy + (options.path ?? '/claude/anthropic/v1/messages'), body, options),
    /** Every exchange, oldest first, once all are over and every verdict is in. */
    async log(filter?: string): Promise<ExchangeSummary[]> {
      const list = (matching?: string) => gatehouse.client.exchanges({ filter: matching, after: 0, limit: 1000 });
      const unfinished = async () =>
        (await list()).filter((each) => each.outcome === 'pending' || each.awaiting.length > 0);
      await expect.poll(unfinished, { interval: 10 }).toEqual([]);
      return list(filter);
    },
    async last(): Promise<ExchangeSummary> {
      const exchange = (await gatehouse.log()).at(-1);
      if (!exchange) throw new Error('Nothing is recorded');
      return exchange;
    },
  };
  const { providers } = await gatehouse.client.policy();
  for (const name of Object.keys(providers)) await gatehouse.client.setProvider(name, provider.url);
  return gatehouse;
}

export type Gatehouse = Awaited<ReturnType<typeof startGatehouse>>;

/** A small Messages request. */
export function prompt(content: unknown, extra: object = {}) {
  return { model: 'claude-test', max_tokens: 100, stream: true, messages: [{ role: 'user', content }], ...extra };
}

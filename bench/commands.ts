// Usage: npm run bench -- commands [--runs N] [--json]. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail, ROOT, SetUpError } from '../scripts/set-up/basics.ts';
import { DEFAULT_POLICY } from '../src-main/policy/defaults.ts';
import { eventsOf } from './reply.ts';
import { percentile, sayMachine, table } from './report.ts';

const BIN = join(ROOT, 'bin', 'gatehouse.cjs');
const OPENCODE = join(ROOT, 'test', 'agents', 'node_modules', '.bin', 'opencode');
const EXCHANGES = 100;
const STARTED = 'the agent has started';
const RUNS = {
  claude: ['-p', 'Hello'],
  codex: ['exec', 'Hello'],
  gemini: ['-p', 'Hello'],
  opencode: ['run', '--model', 'anthropic/claude-sonnet-5', 'Hello'],
};
/** It ends at once. What `run` asks opencode beforehand goes to the real one. */
const STAND_IN = `#!/bin/sh\ncase $1 in debug | models) exec "$REAL_OPENCODE" "$@" ;; esac\necho ${STARTED}\n`;

interface Row {
  command: string;
  median: number;
  best: number;
  worst: number;
  first: number;
  processor: number;
}

/** Runs Node. Its output ends in the two lines of the shell's `times`. */
type Node = (...args: string[]) => string;

async function main(): Promise<void> {
  const options = { json: { type: 'boolean' }, runs: { type: 'string', default: '21' } } as const;
  const { values } = parseArgs({ options });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new SetUpError('--runs takes a whole number above 0.');
  if (!existsSync(OPENCODE)) throw new SetUpError('opencode is not installed. `npm run test:agents` installs it.');
  sayMachine();

  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
  const node = nodeIn(scratch);
  try {
    await prepare(node);
    const rows = measure(node, runs);
    if (values.json) return console.log(JSON.stringify(rows));
    const cells = rows.map(({ command, ...times }) => [command, ...Object.values(times).map((ms) => `${ms} ms`)]);
    console.log(table(['', 'Median', 'Best', 'Worst', 'First', 'Processor'], cells));
  } finally {
    node(BIN, 'stop');
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

function nodeIn(scratch: string): Node {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text, { mode: 0o700 });
  };
  for (const name of Object.keys(RUNS)) write(`bin/${name}`, STAND_IN);
  for (const name of ['AGENTS.md', 'GEMINI.md']) write(`project/${name}`, 'Keep each change small.\n'.repeat(200));
  write('.gemini/settings.json', '{"security":{"auth":{"selectedType":"gemini-api-key"}}}');
  const env = {
    PATH: [join(scratch, 'bin'), '/usr/bin', '/bin'].join(delimiter),
    HOME: scratch,
    GATEHOUSE_PORT: '0',
    REAL_OPENCODE: OPENCODE,
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    ANTHROPIC_API_KEY: 'dummy',
    CODEX_API_KEY: 'dummy',
    // opencode would fetch its plugin library.
    npm_config_offline: 'true',
  };
  const cwd = join(scratch, 'project');
  return (...args) =>
    execFileSync('/bin/sh', ['-c', '"$@" && times', 'sh', process.execPath, ...args], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
}

/** A running service with some exchanges on record, and a plugin that judges each hand-off. */
async function prepare(node: Node): Promise<void> {
  node(BIN, 'run', '--', 'true');
  const call = { type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command: 'ls' } } as const;
  const reply = eventsOf({ text: 'Listing the files.', call }).join('');
  const upstream = createServer((req, res) => {
    req.resume().on('end', () => res.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply));
  });
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}`;
  for (const name of Object.keys(DEFAULT_POLICY.providers)) node(BIN, 'provider', 'set', name, url);
  const { proxy } = JSON.parse(node(BIN, 'status', '--json').split('\n', 1).join()) as { proxy: string };
  for (let n = 0; n < EXCHANGES; n++) {
    const body = JSON.stringify({ model: 'bench', stream: true, messages: [{ role: 'user', content: `Turn ${n}` }] });
    await (await fetch(`${proxy}/bench/anthropic/v1/messages`, { method: 'POST', body })).text();
  }
  upstream.close().closeAllConnections();
  node(BIN, 'plugin', 'pin', 'tool-policy', '--yes');
  node(BIN, 'arm');
}

function measure(node: Node, runs: number): Row[] {
  const commands: [name: string, args: string[], expected: string][] = [
    ['Node alone', ['-e', ''], ''],
    ['status', [BIN, 'status'], 'enforcing'],
    [`log --last ${EXCHANGES}`, [BIN, 'log', '--last', String(EXCHANGES)], 'bench'],
    ...Object.entries(RUNS).map(([name, args]): [string, string[], string] => [
      `run -- ${name}`,
      [BIN, 'run', '--', name, ...args],
      STARTED,
    ]),
  ];
  return commands.map(([command, args, expected]) => {
    const [first, ...samples] = Array.from({ length: runs + 1 }, () => {
      const began = performance.now();
      const output = node(...args);
      if (!output.includes(expected)) throw new SetUpError(`${command} did not print "${expected}".`);
      return { ms: Math.round(performance.now() - began), processorMs: childrensTime(output) };
    });
    const times = samples.map(({ ms }) => ms);
    const processor = percentile(
      samples.map(({ processorMs }) => processorMs),
      50,
    );
    const [best, worst] = [Math.min(...times), Math.max(...times)];
    return { command, median: percentile(times, 50), best, worst, first: first?.ms ?? NaN, processor };
  });
}

function childrensTime(output: string): number {
  const [user = NaN, system = NaN] = [...output.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .map(([, minutes, seconds]) => Number(minutes) * 60 + Number(seconds));
  return Math.round((user + system) * 1000);
}

await main().catch(fail);

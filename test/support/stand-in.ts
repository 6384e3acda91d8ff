// A user's machine with programs that have the agents' names, send nothing, and print how they were started.
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { DEFAULT_POLICY } from '../../src-main/policy/defaults.ts';
import { scratchFolder, startGatehouse } from './gatehouse.ts';
import { writeSettings } from './real-agent.ts';

const NAMES = ['claude', 'codex', 'gemini', 'opencode', 'tool', 'npx'];

/** As opencode, it reports the config and models in the test's variables, with ours merged in. */
const PROGRAM = `#!/usr/bin/env node
const { argv, env } = process;
const args = argv.slice(2);
const merge = (a, b) =>
  a?.constructor === Object && b?.constructor === Object
    ? { ...a, ...Object.fromEntries(Object.entries(b).map(([key, value]) => [key, merge(a[key], value)])) }
    : b;
const show = (value) => console.log(JSON.stringify(value, null, 2));
if (args[0] === 'debug') show(merge(JSON.parse(env.CONFIG ?? '{}'), JSON.parse(env.OPENCODE_CONFIG_CONTENT ?? '{}')));
else if (args[0] === 'models') JSON.parse(env.MODELS ?? '[]').forEach(show);
else if (args[0] === 'login') console.error(env.LOGIN);
else show({ args, env });
`;

export type Variables = Record<string, string>;

export function standInMachine() {
  const root = scratchFolder();
  const [home, cwd, bin] = ['home', 'project', 'bin'].map((name) => join(root, name));
  for (const folder of [home, cwd]) mkdirSync(folder);
  for (const name of NAMES) chmodSync(writeSettings(join(bin, name), PROGRAM), 0o755);

  /** `~/` is the home; anything else is in the project. */
  const pathOf = (path: string) => (path.startsWith('~/') ? join(home, path.slice(2)) : join(cwd, path));
  return {
    cwd,
    env: { HOME: home, PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) },
    pathOf,
    read: (path: string) => readFileSync(pathOf(path), 'utf8'),
    write: (files: Record<string, unknown>) => {
      for (const [path, content] of Object.entries(files)) writeSettings(pathOf(path), content);
    },
  };
}

/** Where a routed base URL leads. A built-in provider shows as `<name>`. */
export function upstreamIn(proxy: string, providers: Record<string, string>, url: string): string {
  const { origin, pathname } = new URL(url);
  if (origin !== proxy) return `not routed: ${url}`;
  const [, , provider, ...rest] = pathname.split('/');
  return [provider in DEFAULT_POLICY.providers ? `<${provider}>` : providers[provider], ...rest].join('/');
}

/** The same machine, with Gatehouse running on it. */
export async function startMachine(files: Record<string, unknown> = {}) {
  const gatehouse = await startGatehouse();
  const machine = standInMachine();
  machine.write(files);
  const cli = (args: string[], env?: Variables) =>
    gatehouse.cli(args, { cwd: machine.cwd, env: { ...machine.env, ...env } });
  const succeed = async (args: string[], env?: Variables) => {
    const result = await cli(args, env);
    if (result.code !== 0) throw new Error(result.stderr);
    return result;
  };
  return {
    ...machine,
    gatehouse,
    cli,
    connect: (agent: string) => succeed(['connect', agent, '--yes']),
    launch: async (command: string[], env?: Variables): Promise<{ args: string[]; env: Variables }> =>
      JSON.parse((await succeed(['run', '--', ...command], env)).stdout),
    doctor: async (agent: string, env?: Variables) => {
      const { code, stdout } = await cli(['doctor', agent, '--json'], env);
      return { code, ...JSON.parse(stdout).agents[0] };
    },
    upstreamOf: async (url: string) => upstreamIn(gatehouse.proxy, (await gatehouse.client.policy()).providers, url),
  };
}

// Real git, with none of this machine's configuration, beside a real service.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { runCli, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { pinProbe } from '../support/probe.ts';

export function workbench(home = join(scratchFolder(), 'home')) {
  const folder = scratchFolder();
  const globalConfig = join(folder, 'gitconfig');
  writeFileSync(globalConfig, '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n');
  const gitEnv = { HOME: folder, GIT_CONFIG_GLOBAL: globalConfig, GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C' };

  function at(path: string) {
    const attempt = (args: string[], input?: string | Buffer, env: object = {}) =>
      spawnSync('git', args, {
        cwd: path,
        input,
        encoding: 'utf8',
        env: { PATH: process.env['PATH'], ...gitEnv, ...env },
      });
    const pipe = (input: string | Buffer, ...args: string[]) => {
      const { status, stdout, stderr } = attempt(args, input);
      if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
      return stdout.trim();
    };
    const git = (...args: string[]) => pipe('', ...args);
    const write = (name: string, content: string | Buffer, mode = 0o644) => {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content, { mode });
    };
    const bridge = (...args: string[]) => runCli(home, ['bridge', ...args], { cwd: path, env: gitEnv });
    return {
      path,
      attempt,
      pipe,
      git,
      write,
      bridge,
      doctor: () => runCli(home, ['doctor'], { cwd: path, env: gitEnv }),
      script: (name: string, body: string) => write(name, `#!/bin/sh\n${body}\n`, 0o755),
      push: (...args: string[]) => attempt(['push', ...(args.length > 0 ? args : ['origin', 'HEAD'])]),
      install: async () => expect(await bridge('install')).toMatchObject({ code: 0, stderr: '' }),
      commit(files: Record<string, string | Buffer> = {}) {
        for (const [name, content] of Object.entries(files)) write(name, content);
        git('add', '-A');
        git('commit', '--allow-empty', '-m', 'A change');
        return git('rev-parse', 'HEAD');
      },
    };
  }

  function init(name: string, ...options: string[]) {
    at(folder).git('init', ...options, name);
    return at(join(folder, name));
  }

  /** A bare repository, and a working one that has it as `origin`. */
  function pair(name = 'work', ...options: string[]) {
    const origin = init(`${name}.git`, '--bare', ...options);
    const work = init(name, ...options);
    work.git('remote', 'add', 'origin', origin.path);
    return { origin, work };
  }
  return { folder, home, at, init, pair };
}

export type Repo = ReturnType<ReturnType<typeof workbench>['at']>;

export async function startBridge({ armed = true, manifest = {} } = {}) {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { armed, manifest: { stages: ['bridge.ingress'], ...manifest } });
  let seen = 0;
  /** What the plugin has been handed since this was last called, each as `path=text`. */
  const judged = () => {
    const items = probe.calls().flatMap((call) => call.items);
    const fresh = items.slice(seen);
    seen = items.length;
    return fresh.map(({ path, text }) => `${path}=${text}`);
  };
  return { ...workbench(gatehouse.home), gatehouse, probe, judged };
}

export const SIDES = ['pre-push', 'pre-receive'] as const;

/** A pair of which one side is guarded. */
export async function guardedPair(
  bench: ReturnType<typeof workbench>,
  side: (typeof SIDES)[number],
  ...options: string[]
) {
  const pair = bench.pair('work', ...options);
  await (side === 'pre-push' ? pair.work : pair.origin).install();
  return pair;
}

export const PASSED = { status: 0 };
export const BLOCKED = { status: 1, stderr: expect.stringContaining('Gatehouse blocked this push') };

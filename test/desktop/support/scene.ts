// One test's world: a scratch home, a mock provider, and the real CLI and Claude Code to run against them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { homeAt } from '../../../src-main/home/paths.ts';
import { claudeArgs, claudeEnv, claudePath } from '../../support/claude.ts';
import { startProvider, type Script } from '../../support/mock-provider.ts';

export const ROOT = join(import.meta.dirname, '..', '..', '..');
export const PHRASE = 'forbidden-fruit';

export type Scene = Awaited<ReturnType<typeof setScene>>;

export async function setScene(script?: Script) {
  const root = mkdtempSync(join(tmpdir(), 'gatehouse-desktop-'));
  const provider = await startProvider({ script });
  onTestFinished(async () => {
    await provider.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });
  const work = join(root, 'work');
  mkdirSync(work);
  const home = homeAt(join(root, 'gatehouse'));
  const env = { ...claudeEnv({ home: join(root, 'user') }), GATEHOUSE_HOME: home.root };

  function startCli(...args: string[]) {
    const child = spawn(process.execPath, [join(ROOT, 'bin', 'gatehouse.cjs'), ...args], {
      cwd: work,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    onTestFinished(() => void child.kill());
    return child;
  }

  async function cli(...args: string[]) {
    const child = startCli(...args);
    const [bytes, stderr, [code]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, bytes, output: `${bytes.toString()}${stderr}` };
  }

  return {
    root,
    work,
    home,
    env,
    provider,
    cli,
    startCli,
    modelRequests: () => provider.exchanges.filter(({ protocol }) => protocol),
    claude(prompt: string, options?: { resume: boolean }) {
      claudePath();
      return cli('run', '--', 'claude', ...claudeArgs(prompt, options));
    },
    /** A plugin that writes its settings to stderr and gives one answer to everything. */
    writePlugin(version = '1.0.0', more = {}, decision = 'allow') {
      const folder = join(root, 'my-plugin');
      mkdirSync(folder, { recursive: true });
      const stages = ['model.request', 'model.response'];
      const manifest = { protocol: 1, name: 'mine', version, run: ['node', 'main.cjs'], stages, ...more };
      writeFileSync(join(folder, 'plugin.json'), JSON.stringify({ ...manifest, content: { lease: 'text' } }));
      writeFileSync(join(folder, 'main.cjs'), alwaysAnswering(decision));
      return folder;
    },
  };
}

const alwaysAnswering = (decision: string) => `
console.error('mine is listening');
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') console.error('settings', JSON.stringify(params.settings));
  const result = method === 'initialize' ? { protocol: 1 } : { decision: '${decision}', reason: 'As always' };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
`;

// The built plugin as a child process, spoken to in its protocol.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { JudgeParams, JudgeResult, LeasedItem } from '../../plugins/sdk/protocol.ts';

export const BUILT_PLUGIN = join(import.meta.dirname, '..', '..', 'dist', 'plugins', 'content-filter');

export type Sample = Pick<LeasedItem, 'kind' | 'name' | 'path'> & { text: string };

export interface RunningPlugin {
  judge: (samples: Sample[], params: Pick<JudgeParams, 'guardrails'> & Partial<JudgeParams>) => Promise<JudgeResult>;
  stop: () => void;
}

/** Rejects if the plugin refuses its settings. */
export async function startPlugin(settings: object = {}): Promise<RunningPlugin> {
  const child = spawn(process.execPath, ['main.mjs'], { cwd: BUILT_PLUGIN, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const stop = (): void => void child.stdin.end();

  // One call at a time, so the next line is its answer.
  const call = async (method: string, params: object): Promise<JudgeResult> => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    const line = await lines.next();
    if (line.done) throw new Error('The plugin exited');
    const { result, error } = JSON.parse(line.value) as { result: JudgeResult; error?: Error };
    if (!error) return result;
    stop();
    throw new Error(error.message);
  };

  await call('initialize', { protocol: 1, settings, dataDir: '' });
  return {
    judge: (samples, params) =>
      call('judge', { stage: 'model.request', agent: 'check', items: samples.map(leased), ...params }),
    stop,
  };
}

function leased(sample: Sample, index: number): LeasedItem {
  const { text } = sample;
  return { ...sample, id: String(index), digest: `sha256:${hash('sha256', text)}`, size: Buffer.byteLength(text) };
}

// A real plugin for tests. It logs what it is handed, and misbehaves on cue: see probe-plugin.mjs.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JudgeParams } from '../../plugins/sdk/protocol.ts';
import { scratchFolder, type Gatehouse } from './gatehouse.ts';

/** The probe blocks any item that has this in its text. */
export const FORBIDDEN = 'forbidden-fruit';

/** Guardrails under which only tool calls are held. */
export const READS_CALLS = [{ id: 'calls', title: 'Calls', default: true, reads: { 'model.response': ['tool_call'] } }];

const SAMPLES = [
  { stage: 'model.request', kind: 'user_message', text: FORBIDDEN },
  { stage: 'model.response', kind: 'tool_call', text: `{"input":{"command":"# ${FORBIDDEN}"},"name":"Bash"}` },
].map((sample) => ({ ...sample, expect: 'block' }));

/** Writes the probe into a new folder. `manifest` is laid over one that reads everything at both model stages. */
export function writeProbe(manifest: object = {}): string {
  const folder = join(scratchFolder(), 'probe');
  mkdirSync(folder);
  copyFileSync(join(import.meta.dirname, 'probe-plugin.mjs'), join(folder, 'main.mjs'));
  const base = {
    protocol: 1,
    name: 'probe',
    version: '1.0.0',
    run: ['node', 'main.mjs'],
    stages: ['model.request', 'model.response'],
    content: { lease: 'text' },
  };
  writeFileSync(join(folder, 'plugin.json'), JSON.stringify({ ...base, ...manifest }));
  return folder;
}

export interface ProbeOptions {
  manifest?: object;
  settings?: Record<string, unknown>;
  alias?: string;
  armed?: boolean;
  /** Brings the samples that `test-protection` sends. */
  sampled?: boolean;
}

export async function pinProbe(gatehouse: Pick<Gatehouse, 'client' | 'home'>, options: ProbeOptions = {}) {
  const source = writeProbe(options.manifest);
  if (options.sampled)
    writeFileSync(join(source, 'samples.jsonl'), SAMPLES.map((each) => JSON.stringify(each)).join('\n'));
  const pin = await gatehouse.client.pin({ source, alias: options.alias, settings: options.settings });
  if (options.armed) await gatehouse.client.arm({ plugin: pin.alias });

  const logged = (method: string) => {
    const log = join(gatehouse.home, 'plugin-data', pin.alias, `${method}.jsonl`);
    const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  };
  return {
    ...pin,
    /** Each start: the parameters of `initialize`, with the process's `pid`, `cwd` and `env`. */
    starts: () => logged('initialize'),
    calls: (): JudgeParams[] => logged('judge'),
  };
}

import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { PROTOCOL_VERSION } from '../../../plugins/sdk/protocol.ts';
import type { Home } from '../../home/paths.ts';
import { killPlugin, spawnPlugin } from '../../plugin-host/child.ts';
import { lineOf } from '../../plugin-host/lines.ts';
import type { Candidate } from '../trial.ts';
import type { Problem } from './report.ts';

const START_MS = 30_000;
const EXIT_MS = 3000;

/** Starts a process of its own, since the host ends one that lingers, and would hide the fault. */
export async function checkEnding({ pin, pins }: Candidate, scratch: Home): Promise<Problem[]> {
  const folder = await mkdtemp(join(scratch.root, 'ending-'));
  await pins.problemWith(pin.digest, folder);
  const params = { protocol: PROTOCOL_VERSION, settings: pin.settings, dataDir: join(scratch.pluginData, pin.alias) };
  await mkdir(params.dataDir, { recursive: true });

  const child = spawnPlugin(pin.manifest.run, folder);
  const exited = new Promise<boolean>((resolve) =>
    child.once('exit', () => resolve(true)).once('error', () => resolve(true)),
  );
  const answered = new Promise((resolve) => child.stdout.on('data', resolve));
  const after = (ms: number): Promise<boolean> => setTimeout(ms, false, { ref: false });
  child.stderr.resume();
  child.stdin.on('error', () => {}).write(lineOf({ jsonrpc: '2.0', id: 1, method: 'initialize', params }));
  await Promise.race([answered, exited, after(START_MS)]);
  child.stdin.end();
  const left = await Promise.race([exited, after(EXIT_MS)]);
  killPlugin(child);
  for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  if (left) return [];
  const fix =
    'Exit at the end of stdin, even with timers or threads running, or it will outlive a Gatehouse that was killed.';
  return [{ seen: `It still ran ${EXIT_MS / 1000} s after its stdin was closed`, fix }];
}

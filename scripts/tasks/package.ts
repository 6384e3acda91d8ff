import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAll } from './tools.ts';

/** Builds the desktop packages for this system into release/. The arguments are electron-builder's. */
export function packageApp(args: string[]): void {
  const dist = process.env['ELECTRON_OVERRIDE_DIST_PATH'];
  const runtime = dist
    ? [`-c.electronDist=${dist}`, `-c.electronVersion=${readFileSync(join(dist, 'version'), 'utf8').trim()}`]
    : [];
  runAll(['electron-builder', '--publish', 'never', ...runtime, ...args]);
}

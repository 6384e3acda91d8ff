import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT, say } from '../set-up/basics.ts';
import { electronBinary, hasDisplay } from '../../src-main/home/electron.ts';

const PACKAGE = join(ROOT, 'node_modules', 'electron');
const STALL_MS = 6000;

/** An Electron that can open a window here, or why there is none. */
export async function findElectron(): Promise<{ path: string } | { obstacle: string }> {
  if (!hasDisplay()) return { obstacle: 'There is no display' };

  const override = process.env['ELECTRON_OVERRIDE_DIST_PATH'];
  const path = electronBinary(ROOT);
  // The installer writes path.txt last.
  const downloaded = existsSync(path) && existsSync(join(PACKAGE, 'path.txt'));
  if (!override && !downloaded && !(await download())) return { obstacle: 'Electron could not be downloaded' };
  if (!existsSync(path)) return { obstacle: `There is no Electron binary at ${path}` };

  // A missing system library shows here, before a window is promised.
  const trial = spawnSync(path, ['--version'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  });
  if (trial.status === 0) return { path };
  return { obstacle: `Electron does not run here (${trial.error?.message ?? trial.stderr.trim()})` };
}

/** Runs Electron's own installer. A slow download may take its time, but one that stands still is given up. */
async function download(): Promise<boolean> {
  say('Downloading Electron');
  const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-electron-'));
  const env = { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch };
  const installer = spawn(process.execPath, [join(PACKAGE, 'install.js')], { env, stdio: 'ignore' });

  let bytesBefore = 0;
  let movedAt = Date.now();
  const watch = setInterval(() => {
    const bytes = bytesIn(scratch) + bytesIn(join(PACKAGE, 'dist'));
    if (bytes !== bytesBefore) movedAt = Date.now();
    bytesBefore = bytes;
    if (Date.now() - movedAt > STALL_MS) installer.kill();
  }, 500);
  await once(installer, 'exit');
  clearInterval(watch);
  rmSync(scratch, { recursive: true, force: true });

  if (installer.exitCode !== 0) say('To see why the download fails, run: npx install-electron');
  return installer.exitCode === 0;
}

function bytesIn(folder: string): number {
  try {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
  } catch {
    // Not there yet, or being moved by the installer.
    return 0;
  }
}

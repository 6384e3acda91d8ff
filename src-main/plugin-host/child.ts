import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { systemCodeOf } from '../contract/errors.ts';
import type { Manifest } from '../contract/manifest.ts';

/** Enough to find and run an interpreter. None of it is a key. */
const INHERITED = [
  'PATH',
  'HOME',
  'LANG',
  'LC_ALL',
  'TZ',
  'TMPDIR',
  'TEMP',
  'TMP',
  'PATHEXT',
  'SYSTEMROOT',
  'USERPROFILE',
];

export function spawnPlugin([command, ...args]: Manifest['run'], folder: string): ChildProcessWithoutNullStreams {
  const ownRuntime = command === 'node';
  const env = {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    // Python would otherwise sit on its answers, and read our text in the system's code page.
    PYTHONUNBUFFERED: '1',
    PYTHONUTF8: '1',
    ELECTRON_RUN_AS_NODE: ownRuntime && process.versions['electron'] ? '1' : undefined,
  };
  // A process group of its own lets us end whatever it started.
  const detached = process.platform !== 'win32';
  return spawn(ownRuntime ? process.execPath : command, args, { cwd: folder, env, detached, windowsHide: true });
}

export function killPlugin(child: ChildProcessWithoutNullStreams): void {
  try {
    if (process.platform === 'win32' || child.pid === undefined) child.kill('SIGKILL');
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

export function describeSpawnError([command]: Manifest['run'], error: Error): string {
  const code = systemCodeOf(error);
  if (code === 'ENOENT') return `"${command}" was not found. Install it, or fix "run" in its manifest`;
  if (code === 'EACCES') return `"${command}" is not executable. Set its run bit, and pin it again`;
  return `it could not be started (${error.message})`;
}

import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { join } from 'node:path';
import { spawn } from 'cross-spawn';
import { systemCodeOf } from '../contract/errors.ts';
import type { Manifest } from '../contract/manifest.ts';

/** Enough to find and run an interpreter. None of it is a key. */
const INHERITED = [
  ...'PATH HOME LANG LC_ALL TZ TMPDIR TEMP TMP'.split(' '),
  ...'PATHEXT COMSPEC SYSTEMROOT SYSTEMDRIVE WINDIR USERPROFILE APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMDATA'.split(
    ' ',
  ),
];

/** One manifest serves every system. On Windows, `python3` is as a rule only a signpost to the Store. */
export function programFor(command: string, platform: NodeJS.Platform): string {
  if (command === 'node') return process.execPath;
  return platform === 'win32' && command === 'python3' ? 'python' : command;
}

export function spawnPlugin([command, ...args]: Manifest['run'], folder: string): ChildProcessWithoutNullStreams {
  const env = {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    // Python would otherwise sit on its answers, and read our text in the system's code page.
    PYTHONUNBUFFERED: '1',
    PYTHONUTF8: '1',
    ELECTRON_RUN_AS_NODE: command === 'node' && process.versions['electron'] ? '1' : undefined,
  };
  // A process group of its own lets us end whatever it started.
  const detached = process.platform !== 'win32';
  const options = { cwd: folder, env, detached, windowsHide: true };
  const child = spawn(programFor(command, process.platform), args, options);
  if (child.stdout) return child;
  // Out of file handles, Node gives a child with no pipes. Its error comes later, and unheard would end the service.
  child.on('error', () => {});
  throw new Error('it could not be started, because too many files are open (EMFILE)');
}

export function killPlugin(child: ChildProcessWithoutNullStreams): void {
  if (child.pid === undefined) return;
  if (process.platform === 'win32') return killTree(child);
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

/** Windows has no process groups. It finds a tree only from a root that still lives, and soon reuses a dead one's id. */
function killTree(child: ChildProcessWithoutNullStreams): void {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = join(process.env['SYSTEMROOT'] ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const endRoot = (): void => void child.kill();
  spawn(taskkill, ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
    .on('error', endRoot)
    .on('exit', endRoot);
}

export function describeSpawnError([command]: Manifest['run'], error: Error): string {
  const code = systemCodeOf(error);
  if (code === 'ENOENT') return `"${command}" was not found. Install it, or fix "run" in its manifest`;
  if (code === 'EACCES') return `"${command}" is not executable. Set its run bit, and pin it again`;
  return `it could not be started (${error.message})`;
}

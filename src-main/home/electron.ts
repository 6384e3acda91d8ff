import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const BINARIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export function hasDisplay(): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return true;
  return Boolean(process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY']);
}

/** Where the Electron of the installation at `root` is, once it has been downloaded. */
export function electronBinary(root: string): string {
  // A checkout has it inside. npm installs it beside us.
  const own = join(root, 'node_modules', 'electron');
  const isBeside = !existsSync(own) && basename(dirname(root)) === 'node_modules';
  const dist =
    process.env['ELECTRON_OVERRIDE_DIST_PATH'] || join(isBeside ? join(root, '..', 'electron') : own, 'dist');
  return join(dist, BINARIES[process.platform] ?? 'electron');
}

/** The packaged app knows its own root. */
export function electronLaunch(root: string | undefined): { args: string[]; env: NodeJS.ProcessEnv } {
  return {
    // Chromium refuses to start its sandbox as root.
    args: [...(root === undefined ? [] : [root]), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    // Terminals inside Electron editors can leak this variable, which would turn the app into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  };
}

import { join } from 'node:path';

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
  const dist = process.env['ELECTRON_OVERRIDE_DIST_PATH'] || join(root, 'node_modules', 'electron', 'dist');
  return join(dist, BINARIES[process.platform] ?? 'electron');
}

export function electronLaunch(root: string): { args: string[]; env: NodeJS.ProcessEnv } {
  return {
    // Chromium refuses to start its sandbox as root.
    args: [root, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    // Terminals inside Electron editors can leak this variable, which would turn the app into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  };
}

import { createRequire } from 'node:module';

/** The Electron binary: the one in ELECTRON_OVERRIDE_DIST_PATH, else the npm package's, downloaded if need be. */
export function electronPath(): string {
  // Under plain Node the package exports that path, and honours the variable itself.
  return createRequire(import.meta.url)('electron') as string;
}

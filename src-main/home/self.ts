/** How this installation is started again: by a hook, a script or a login, long after this process has gone. */

import { basename, dirname, join, relative } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { INSTALL } from './install.ts';

export interface Installation {
  /** Node, Electron, or the packaged app. */
  runtime: string;
  isElectron: boolean;
  cli: string;
  /** The file that starts the packaged app, if this is one. */
  app: string | undefined;
}

export interface CliCommand {
  words: [program: string, ...args: string[]];
  env: Record<string, string>;
  /** Those of the words that name a file. */
  files: string[];
}

/** The AppImage that `runtime` is in. The variables alone do not tell: an editor's terminal has the editor's. */
export function appImageOf(runtime: string, { APPIMAGE, APPDIR }: NodeJS.ProcessEnv): string | undefined {
  return APPDIR && runtime.startsWith(join(APPDIR, '/')) ? APPIMAGE : undefined;
}

export function thisInstallation(): Installation {
  const isElectron = process.versions['electron'] !== undefined;
  const isPackaged = isElectron && basename(dirname(INSTALL.root)).toLowerCase() === 'resources';
  const app = isPackaged ? (appImageOf(process.execPath, process.env) ?? process.execPath) : undefined;
  return { runtime: process.execPath, isElectron, cli: INSTALL.cli, app };
}

export function cliCommand({ runtime, isElectron, cli, app }: Installation = thisInstallation()): CliCommand {
  const env: CliCommand['env'] = isElectron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  if (app === undefined || app === runtime) return { words: [runtime, cli], env, files: [runtime, cli] };
  // An AppImage is mounted somewhere else at each start, so the script is found from the runtime.
  const load = `import(url.pathToFileURL(path.join(process.execPath, ${JSON.stringify(relative(runtime, cli))})))`;
  // Without this word, its launcher may put it first, where Node refuses it. Here it only stands for the script's name.
  return { words: [app, '-e', load, '--', '--no-sandbox'], env, files: [app] };
}

/** As `cliCommand`, for writing into a file. */
export function lastingCliCommand(installation: Installation = thisInstallation()): CliCommand {
  if (!installation.runtime.includes('/AppTranslocation/')) return cliCommand(installation);
  throw new GatehouseError(
    'conflict',
    'macOS is running Gatehouse from a temporary copy. Move it to Applications, start it there, and try again.',
  );
}

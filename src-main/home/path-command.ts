/** Puts `gatehouse` on the PATH, in a folder that the user owns. */

import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import type { CommandStatus } from '../contract/setup.ts';
import { INSTALL } from './install.ts';
import { batchScript, shellScript } from './scripts.ts';
import { lastingCliCommand, thisInstallation, type CliCommand } from './self.ts';

const MARK = 'Made by Gatehouse, and removed by: gatehouse uninstall';
const NAMES_US = /gatehouse\.cjs|Gatehouse[^]*dist[\\/]main[\\/]cli\.js/;
const LARGEST_SCRIPT = 8192;
const onWindows = process.platform === 'win32';
const COMMAND = onWindows ? 'gatehouse.cmd' : 'gatehouse';
const LAUNCHER = join(INSTALL.root, 'bin', 'gatehouse.cjs');

/** Windows has its folder on every user's PATH, and most Linux systems have theirs once it exists. */
function scriptPath(): string {
  return join(
    homedir(),
    ...(onWindows ? ['AppData', 'Local', 'Microsoft', 'WindowsApps'] : ['.local', 'bin']),
    COMMAND,
  );
}

/** Outside a package there is a Node, whose own path a version manager would move. */
function script(): string {
  const command: CliCommand = thisInstallation().app
    ? lastingCliCommand()
    : { words: ['node', LAUNCHER], env: {}, files: [LAUNCHER] };
  return onWindows ? batchScript(command, MARK, homedir()) : shellScript(command, MARK);
}

export function commandStatus(): CommandStatus {
  const folders = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);
  const path = folders.map((folder) => resolve(folder, COMMAND)).find((each) => existsSync(each)) ?? scriptPath();
  const onPath = folders.some((folder) => resolve(folder) === dirname(path));
  return { state: stateOf(path), path, folderToAdd: onPath ? null : dirname(path) };
}

export function installCommand(): CommandStatus {
  const { state, path } = commandStatus();
  if (state === 'taken') {
    throw new GatehouseError(
      'conflict',
      `${path} is another program, so it was left alone. Remove or rename it first.`,
    );
  }
  if (state === 'missing') {
    const text = script();
    removeCommand();
    mkdirSync(dirname(scriptPath()), { recursive: true });
    writeFileSync(scriptPath(), text, { mode: 0o755, flag: 'wx' });
  }
  return commandStatus();
}

/** Gives the path of the script, if there was one of ours to remove. */
export function removeCommand(): string | undefined {
  const path = scriptPath();
  if (!ourScriptAt(path)) return undefined;
  rmSync(path);
  return path;
}

function stateOf(path: string): CommandStatus['state'] {
  if (!lstatSync(path, { throwIfNoEntry: false })) return 'missing';
  const ours = ourScriptAt(path);
  // One that leads to an installation that has moved is made again.
  if (ours) return ours === script() ? 'installed' : 'missing';
  // npm links to the launcher, and on Windows writes a script that names it. A package's own script may be linked too.
  const leadsToUs = existsSync(path) && (realpathSync(path) === LAUNCHER || NAMES_US.test(shortText(path)));
  return leadsToUs ? 'installed' : 'taken';
}

function ourScriptAt(path: string): string | undefined {
  const text = shortText(path);
  return text.includes(MARK) ? text : undefined;
}

function shortText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_SCRIPT ? readFileSync(path, 'utf8') : '';
}

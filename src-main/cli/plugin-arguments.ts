import { existsSync, readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import type { Settings } from '../contract/policy.ts';
import { readUserJson } from '../home/files.ts';
import { INSTALL } from '../home/install.ts';
import { isObject } from '../outline/json.ts';

export const SOURCE_ARGUMENT = ['<folder-or-name>', "a plugin's folder, or a bundled plugin's name"] as const;
export const SETTINGS_FLAG = ['--settings <file>', 'a JSON file with its settings'] as const;

/** A folder's full path, or a bundled plugin's name. */
export function sourceOf(typed: string): string {
  if (basename(typed) === 'plugin.json') return resolve(dirname(typed));
  // A folder of another kind may share a bundled plugin's name.
  const isBundled = readdirSync(INSTALL.bundledPlugins).includes(typed) && !existsSync(join(typed, 'plugin.json'));
  return !isBundled && (basename(typed) !== typed || existsSync(typed)) ? resolve(typed) : typed;
}

export function readSettings(path: string | undefined): Settings | undefined {
  if (path === undefined) return undefined;
  const settings = readUserJson(path);
  if (isObject(settings)) return settings;
  throw new GatehouseError('invalid', `${path} must hold a JSON object, such as {"phrase": "hello"}.`);
}

/** A trial's scratch home is removed on `exit`, which a signal would skip. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

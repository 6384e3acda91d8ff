import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestorsOf } from '../home/repository.ts';
import { geminiHome } from './folders.ts';
import type { Place } from './launch.ts';
import { hasFlag } from './options.ts';
import { readSettings } from './settings/files.ts';
import { winner, type Layer } from './settings/layers.ts';

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

export const userSettingsFile = (place: Place): string => join(geminiHome(place.env), '.gemini', 'settings.json');

/** The user's own `.env` files, in the order in which they are tried. */
export function userEnvFiles(place: Place): [string, string] {
  return [join(geminiHome(place.env), '.gemini', '.env'), join(geminiHome(place.env), '.env')];
}

export function settingsLayers(place: Place, trusted: boolean): Layer[] {
  const { env, folder } = place;
  const system =
    env['GEMINI_CLI_SYSTEM_SETTINGS_PATH'] ||
    join(SYSTEM_FOLDERS[process.platform] ?? '/etc/gemini-cli', 'settings.json');
  return [
    env['GEMINI_CLI_SYSTEM_DEFAULTS_PATH'] || join(dirname(system), 'system-defaults.json'),
    userSettingsFile(place),
    ...(trusted ? [join(folder, '.gemini', 'settings.json')] : []),
    system,
  ].map((file) => readSettings(file, 'json'));
}

/** Whether the user trusts the folder. `undefined` until Gemini CLI has asked them. */
export function isTrusted(place: Place): boolean | undefined {
  const { args, env, folder } = place;
  if (env['GEMINI_RESTRICTED_MODE'] === 'true') return false;
  if (hasFlag(args, '--skip-trust') || env['GEMINI_CLI_TRUST_WORKSPACE'] === 'true') return true;
  if (env['GEMINI_CLI_TRUST_WORKSPACE'] === 'false') return false;
  if (winner(settingsLayers(place, false), 'security', 'folderTrust', 'enabled').value === false) return true;

  const file = env['GEMINI_CLI_TRUSTED_FOLDERS_PATH'] || join(geminiHome(place.env), '.gemini', 'trustedFolders.json');
  const above = ancestorsOf(real(folder));
  const [, level] =
    Object.entries(readSettings(file, 'json').values)
      .filter(([path, rule]) => above.includes(real(rule === 'TRUST_PARENT' ? dirname(path) : path)))
      .toSorted(([one], [other]) => other.length - one.length)[0] ?? [];
  return level === undefined ? undefined : level !== 'DO_NOT_TRUST';
}

/** Gemini CLI reads only the nearest `.env`. */
export function nearestEnvFile(place: Place, settings: Layer[], trusted: boolean): Layer | undefined {
  const ignoresLocal = hasFlag(place.args, '--ignore-env') || winner(settings, 'advanced', 'ignoreLocalEnv').value;
  const path = [...ancestorsOf(place.folder), geminiHome(place.env)]
    .flatMap((folder) => [
      ...(trusted ? [join(folder, '.gemini', '.env')] : []),
      ...(ignoresLocal && folder !== geminiHome(place.env) ? [] : [join(folder, '.env')]),
    ])
    .find((each) => existsSync(each));
  return path === undefined ? undefined : readSettings(path, 'dotenv');
}

function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

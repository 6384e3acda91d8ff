import { join, resolve } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { readUserJson } from '../home/files.ts';
import { objectOf, tryParseJson, type JsonObject } from '../outline/json.ts';
import { claudeFolder } from './folders.ts';
import type { Place } from './launch.ts';
import { lastOption } from './options.ts';
import { filesIn, isFile, userHome } from './settings/files.ts';
import type { Layer } from './settings/layers.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Nothing outranks these. */
export function managedVariables(): Layer[] {
  const folder = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code';
  return [join(folder, 'managed-settings.json'), ...filesIn(join(folder, 'managed-settings.d'), '.json')].map(
    variablesIn,
  );
}

export function userSettingsFile({ env }: Place): string {
  return join(claudeFolder(env), 'settings.json');
}

export function settingsFiles(place: Place): string[] {
  const { args, env, folder } = place;
  const files = {
    user: userSettingsFile(place),
    project: join(folder, '.claude', 'settings.json'),
    local: join(folder, '.claude', 'settings.local.json'),
  };
  const sources = lastOption(args, '--setting-sources');
  return [
    join(env['CLAUDE_CONFIG_DIR'] || userHome(env), '.claude.json'),
    ...Object.entries(files).flatMap(([source, path]) =>
      sources === undefined || sources.includes(source) ? path : [],
    ),
  ];
}

/** Strict JSON: Claude Code skips a file with comments, and so would skip what `connect` put there. */
export function variablesIn(path: string): Layer {
  return { source: path, values: isFile(path) ? objectOf(objectOf(readUserJson(path, {})).env) : {} };
}

export function givenSettings({ args, folder }: Place): { settings: JsonObject; inFile: boolean } {
  const given = lastOption(args, '--settings') ?? '{}';
  const inFile = !given.trimStart().startsWith('{');
  const settings = inFile ? readUserJson(resolve(folder, given)) : tryParseJson(given);
  if (settings === undefined) throw new GatehouseError('invalid', 'The value of --settings is not valid JSON.');
  return { settings: objectOf(settings), inFile };
}

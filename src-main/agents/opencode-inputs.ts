/** Sums up everything on this machine from which opencode works out its providers. */

import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { findsRow } from '../home/foreign-database.ts';
import { VERSION } from '../home/install.ts';
import { ancestorsOf } from '../home/repository.ts';
import { objectOf } from '../outline/json.ts';
import type { AgentPlace } from './agent.ts';
import { findProgram } from './find-program.ts';
import { opencodeDataFolder, opencodeFolder } from './folders.ts';
import type { Place } from './launch.ts';
import { loginsOf } from './opencode-providers.ts';
import { hasFlag } from './options.ts';
import { filesIn, isFile, userHome } from './settings/files.ts';

const FILE_NAMES = ['opencode.json', 'opencode.jsonc'];
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/opencode',
  win32: join(process.env['ProgramData'] ?? 'C:\\ProgramData', 'opencode'),
};
/** These differ from one terminal to the next. Every other variable counts: any could be a provider's key. */
const OF_THE_TERMINAL =
  /^(_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|WINDOWID|GPG_TTY|STY|XDG_SESSION_ID|(TERM|ITERM|TMUX|SSH|WT|KITTY|WEZTERM|ALACRITTY|KONSOLE|GNOME_TERMINAL|VSCODE|STARSHIP|ATUIN)(_.*)?)$/;

export function globalFiles({ env }: Place): [string, string, string] {
  const folder = opencodeFolder(env);
  return [join(folder, 'config.json'), join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')];
}

/** The user's and the project's, in rising order of precedence. */
export function configFiles(place: Place): string[] {
  const folders = [...ancestorsOf(place.folder).reverse(), ...extraFolders(place)];
  return [...globalFiles(place), place.env['OPENCODE_CONFIG'] ?? [], ...folders.map(configFilesIn)].flat();
}

/** `undefined` where that is not all: a server has a say, or a program such as `npx` picks the version. */
export function digestOfInputs(place: AgentPlace): string | undefined {
  const { env } = place;
  const program = programFile(place);
  const logins = Object.entries(objectOf(loginsOf(place))).map(([id, login]) => [id, objectOf(login)] as const);
  if (!program || logins.some(([, { type }]) => type === 'wellknown') || mayHaveOrganisation(place)) return undefined;

  const configs = [...configFiles(place), ...managedFiles(place)];
  const pluginFolders = [opencodeFolder(env), ...extraFolders(place)].flatMap((folder) =>
    ['plugin', 'plugins'].map((name) => join(folder, name)),
  );
  const { size, ctimeMs } = statSync(program);
  const hash = createHash('sha256').update(
    JSON.stringify([
      [VERSION, program, size, ctimeMs, place.folder, hasFlag(place.args, '--pure')],
      Object.entries(env)
        .filter(([name]) => !OF_THE_TERMINAL.test(name))
        .toSorted(([one], [other]) => one.localeCompare(other)),
      // A login's tokens are renewed every hour or so.
      logins.map(([id, { access: _access, refresh: _refresh, expires: _expires, ...rest }]) => [id, rest]),
      pluginFolders.flatMap((folder) => filesIn(folder, '')),
    ]),
  );
  const catalogues = filesIn(join(env['XDG_CACHE_HOME'] || join(userHome(env), '.cache'), 'opencode'), '.json');
  const included = [
    ...includedBy(env['OPENCODE_CONFIG_CONTENT'] ?? '', place.folder, env),
    ...configs.filter(isFile).flatMap((file) => includedBy(readFileSync(file, 'utf8'), dirname(file), env)),
  ];
  for (const file of [...configs, ...included, ...catalogues, env['OPENCODE_MODELS_PATH'] ?? ''].filter(isFile)) {
    hash.update(`\0${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

const configFilesIn = (folder: string): string[] => FILE_NAMES.map((name) => join(folder, name));

function extraFolders({ env, folder }: Place): string[] {
  const parents = [userHome(env), ...ancestorsOf(folder).reverse()];
  return [...parents.map((parent) => join(parent, '.opencode')), env['OPENCODE_CONFIG_DIR'] ?? []].flat();
}

function managedFiles({ env }: Place): string[] {
  const folder = env['OPENCODE_TEST_MANAGED_CONFIG_DIR'] || (MANAGED_FOLDERS[process.platform] ?? '/etc/opencode');
  const profiles = process.platform === 'darwin' ? [userInfo().username, ''] : [];
  return [
    ...configFilesIn(folder),
    ...profiles.map((user) => join('/Library/Managed Preferences', user, 'ai.opencode.managed.plist')),
  ];
}

/** The files that a config takes values from, with `{file:PATH}`. */
function includedBy(config: string, folder: string, env: NodeJS.ProcessEnv): string[] {
  const text = config.replace(/\{env:([^}]+)\}/g, (_whole, name: string) => env[name] ?? '');
  return [...text.matchAll(/\{file:([^}]+)\}/g)].map(([, path = '']) =>
    resolve(folder, path.replace(/^~(?=\/)/, userHome(env))),
  );
}

function programFile({ program: [command = '', ...runnerArgs], env }: AgentPlace): string | undefined {
  const file = runnerArgs.length > 0 ? undefined : findProgram(command, env);
  return file && realpathSync(file);
}

/** An organisation's settings come from its server, and outrank ours. */
function mayHaveOrganisation({ env }: Place): boolean {
  const folder = opencodeDataFolder(env);
  const databases = env['OPENCODE_DB'] ? [resolve(folder, env['OPENCODE_DB'])] : filesIn(folder, '.db');
  const query = 'SELECT 1 FROM account_state WHERE active_org_id IS NOT NULL';
  return databases.some((file) => findsRow(file, query) !== false);
}

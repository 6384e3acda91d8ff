import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { readUserJson } from '../home/files.ts';
import { objectOf, stringOf, tryParseJson, type JsonObject } from '../outline/json.ts';
import { noProxyForLoopback, type Launch, type LaunchRequest } from './launch.ts';

const BASE_URL = 'ANTHROPIC_BASE_URL';
/** With one of these on, Claude Code ignores the base URL. */
const CLOUD_SWITCHES = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'];
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Settings files beat the environment, and `--settings` beats them, so that is where the base URL goes. */
export async function launchClaude(request: LaunchRequest): Promise<Launch> {
  const { value: given, rest: args } = takeOption(request.args, '--settings');
  const inline = given === undefined || given.trimStart().startsWith('{');
  const settings = inline ? inlineSettings(given ?? '{}') : objectOf(readUserJson(resolve(request.folder, given)));

  const managedFile = join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json');
  const managed = envIn(managedFile);
  if (managed[BASE_URL]) throw cannotRoute(`${managedFile} sets ${BASE_URL}, and nothing outranks it`);
  const layers = [request.env, ...settingsFiles(request).map(envIn), objectOf(settings.env), managed];
  const effective = Object.fromEntries(layers.flatMap(Object.entries).map(([name, value]) => [name, String(value)]));
  const cloud = CLOUD_SWITCHES.find((name) => /^(1|true|yes|on)$/i.test(effective[name] ?? ''));
  if (cloud) throw cannotRoute(`${cloud} is set, so its traffic would not pass through Gatehouse`);

  const env = {
    [BASE_URL]: await request.routeTo('anthropic', stringOf(effective[BASE_URL])),
    ...noProxyForLoopback(effective),
  };
  const merged = JSON.stringify({ ...settings, env: { ...objectOf(settings.env), ...env } });
  // What the user kept in a file may be secret, and a command line is not.
  return { args: ['--settings', inline ? merged : request.scratchFile('claude-settings.json', merged), ...args], env };
}

/** In rising order of precedence. */
function settingsFiles({ args, env, folder }: LaunchRequest): string[] {
  const files = {
    user: join(env['CLAUDE_CONFIG_DIR'] || join(homedir(), '.claude'), 'settings.json'),
    project: join(folder, '.claude', 'settings.json'),
    local: join(folder, '.claude', 'settings.local.json'),
  };
  const sources = takeOption(args, '--setting-sources').value;
  return Object.entries(files).flatMap(([source, path]) =>
    sources === undefined || sources.includes(source) ? [path] : [],
  );
}

function envIn(path: string): JsonObject {
  return existsSync(path) ? objectOf(objectOf(readUserJson(path, {})).env) : {};
}

function inlineSettings(text: string): JsonObject {
  const settings = tryParseJson(text);
  if (settings === undefined) throw new GatehouseError('invalid', 'The value of --settings is not valid JSON.');
  return objectOf(settings);
}

/** The last value of an option, and the arguments without it. */
function takeOption(args: readonly string[], option: string): { value: string | undefined; rest: string[] } {
  const rest: string[] = [];
  let value: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--') return { value, rest: [...rest, ...args.slice(at)] };
    if (arg === option && at + 1 < args.length) value = args[++at];
    else if (arg.startsWith(`${option}=`)) value = arg.slice(option.length + 1);
    else rest.push(arg);
  }
  return { value, rest };
}

function cannotRoute(cause: string): GatehouseError {
  return new GatehouseError(
    'conflict',
    `Claude Code was not started: ${cause}. Remove that setting to run it guarded.`,
  );
}

import { join } from 'node:path';
import type { JsonObject } from '../outline/json.ts';
import type { AgentPlace } from './agent.ts';
import { ask } from './ask.ts';
import { codexFolder } from './folders.ts';
import type { Place } from './launch.ts';
import { findOptions, firstOperand, hasFlag, lastOption } from './options.ts';
import { readSettings } from './settings/files.ts';
import { textIn, withValue, type Layer } from './settings/layers.ts';
import { toml } from './settings/toml.ts';

export const OVERRIDE = ['-c', '--config'];
export const PROFILE_ENDING = '.config.toml';
/** The options that may stand before a subcommand and take a value. */
const VALUED_OPTIONS = [
  ...OVERRIDE,
  ...'-m --model -p --profile -s --sandbox -C --cd -a --ask-for-approval -i --image'.split(' '),
  ...'--enable --disable --add-dir --local-provider --env'.split(' '),
];

export const userConfigFile = (place: Place): string => join(codexFolder(place.env), 'config.toml');

/** Or the prompt, where there is no subcommand. */
export const subcommandOf = ({ args }: Place): string => firstOperand(args, VALUED_OPTIONS) ?? '';

function systemFile({ env }: Place, name: string): Layer {
  const windowsFolder = join(env['ProgramData'] ?? 'C:\\ProgramData', 'OpenAI', 'Codex');
  return readSettings(join(process.platform === 'win32' ? windowsFolder : '/etc/codex', name), 'toml');
}

/** It outranks even `-c`. */
export const managedLayer = (place: Place): Layer => systemFile(place, 'managed_config.toml');

/** A project's own config is not among them: Codex ignores providers and base URLs there. */
export function configLayers(place: Place): Layer[] {
  const profile = lastOption(place.args, '-p', '--profile');
  const userFiles = [
    ...(hasFlag(place.args, '--ignore-user-config') ? [] : [userConfigFile(place)]),
    ...(profile ? [join(codexFolder(place.env), profile + PROFILE_ENDING)] : []),
  ];
  return [
    systemFile(place, 'config.toml'),
    ...userFiles.map((file) => readSettings(file, 'toml')),
    { source: 'a -c option', values: overridesIn(place.args) },
    managedLayer(place),
  ];
}

export function overridesIn(args: readonly string[]): JsonObject {
  return findOptions(args, ...OVERRIDE).reduce<JsonObject>((values, { value: override }) => {
    const [key = '', ...rest] = override.split('=');
    return withValue(values, key.trim().split('.'), overrideValue(rest.join('=').trim()));
  }, {});
}

/** As Codex reads it: TOML, or else the text itself. */
function overrideValue(text: string): unknown {
  try {
    return toml.parse(`value = ${text}`)['value'];
  } catch {
    return text.replace(/^["']+|["']+$/g, '');
  }
}

/** The provider that fits the login. `undefined` before any login. */
export async function loginOf(place: AgentPlace, layers: Layer[]): Promise<'openai' | 'chatgpt' | undefined> {
  const { env } = place;
  // The interactive program does not read this variable.
  if (env['CODEX_API_KEY'] && ['exec', 'e', 'review'].includes(subcommandOf(place))) return 'openai';
  if (env['CODEX_ACCESS_TOKEN']) return 'chatgpt';
  if ((textIn(layers, 'cli_auth_credentials_store') ?? 'file') !== 'file') {
    const { ok, stdout, stderr } = await ask(place, ['login', 'status']);
    if (!ok) return undefined;
    return /using an API key/.test(stdout + stderr) ? 'openai' : 'chatgpt';
  }
  const auth = [readSettings(join(codexFolder(place.env), 'auth.json'), 'json')];
  const mode = textIn(auth, 'auth_mode') ?? (textIn(auth, 'OPENAI_API_KEY') && 'apikey');
  if (mode === 'apikey') return 'openai';
  return mode || textIn(auth, 'tokens', 'access_token') ? 'chatgpt' : undefined;
}

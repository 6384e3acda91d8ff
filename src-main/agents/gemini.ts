import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { objectOf } from '../outline/json.ts';
import type { Agent, Setting } from './agent.ts';
import { routeAll, routedVariables, type Endpoint } from './endpoint.ts';
import { isTrusted, nearestEnvFile, settingsLayers, userEnvFiles, userSettingsFile } from './gemini-config.ts';
import { cannotRoute, noProxyForLoopback, type Place } from './launch.ts';
import { hasFlag, lastOption } from './options.ts';
import { isFile } from './settings/files.ts';
import { ENVIRONMENT, textIn, urlIn, winner, type Layer } from './settings/layers.ts';

const TITLE = 'Gemini CLI';
const API_URL = 'GOOGLE_GEMINI_BASE_URL';
const LOGIN_URL = 'CODE_ASSIST_ENDPOINT';
const VERTEX_URL = 'GOOGLE_VERTEX_BASE_URL';
const AUTH_TYPE = ['security', 'auth', 'selectedType'];
/** All that an untrusted folder's `.env` may set. */
const UNTRUSTED_VARIABLES = ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_CLOUD_LOCATION'];

interface Setup {
  settings: Layer[];
  variables: Layer[];
  /** Why a base URL in the user's own `.env` would not be read here. */
  shadow: string | undefined;
}

export const gemini: Agent = {
  title: TITLE,

  async survey(place) {
    const setup = setupOf(place, isTrusted(place) ?? false);
    return { endpoints: endpointsOf(setup).map((each) => ({ ...each, source: each.source ?? setup.shadow })) };
  },

  /** The environment beats every `.env`. Each login is routed, since `/auth` changes it mid-session. */
  async launch(request) {
    const setup = setupOf(request, isTrusted(request) ?? presumeTrust(request));
    const fix = `Run it once without a prompt and choose one, or add "security": {"auth": {"selectedType": "gemini-api-key"}} to ${userSettingsFile(request)}`;
    const onlyAsProxy =
      lastOption(request.args, '-p', '--prompt') !== undefined && lacksAuthType(setup)
        ? cannotRoute(TITLE, 'it takes a base URL only once a login method is selected', fix)
        : undefined;
    const noProxy = { NO_PROXY: textIn(setup.variables, 'NO_PROXY'), no_proxy: textIn(setup.variables, 'no_proxy') };
    const env = { ...(await routedVariables(endpointsOf(setup), request.routeTo)), ...noProxyForLoopback(noProxy) };
    return { args: request.args, env, onlyAsProxy };
  },

  async connect(place, routeTo) {
    const [ownFile, sharedFile] = userEnvFiles(place);
    const setup = setupOf({ ...place, folder: dirname(sharedFile) }, true);
    // A new file would hide the one that has the user's key.
    const file = !existsSync(ownFile) && isFile(sharedFile) ? sharedFile : ownFile;
    const values = await routeAll(endpointsOf(setup), routeTo);
    const settings = values.map(([key, value]): Setting => ({ file, format: 'dotenv', key, value }));
    if (!lacksAuthType(setup) || !textIn(setup.variables, 'GEMINI_API_KEY')) return settings;
    return [...settings, { file: userSettingsFile(place), format: 'json', key: AUTH_TYPE, value: 'gemini-api-key' }];
  },

  caveat:
    'Gemini CLI reads only the nearest .env, and only in trusted folders. Elsewhere it is NOT routed: use `gatehouse run`, or put `gatehouse env gemini` in your shell profile.',
};

function setupOf(place: Place, trusted: boolean): Setup {
  const settings = settingsLayers(place, trusted);
  const { source = '', values = {} } = nearestEnvFile(place, settings, trusted) ?? {};
  const allowed = Object.entries(values).filter(([name]) => trusted || UNTRUSTED_VARIABLES.includes(name));
  const variables = [
    { source, values: Object.fromEntries(allowed) },
    { source: ENVIRONMENT, values: place.env },
  ];
  refuseContainer(place, settings, variables);
  return {
    settings,
    variables,
    shadow: trusted ? source || undefined : 'this folder, which Gemini CLI does not trust',
  };
}

/** The user is about to be asked. Their own files count either way, but a project must not pick the upstream. */
function presumeTrust(place: Place): boolean {
  const file = nearestEnvFile(place, settingsLayers(place, false), true);
  if (!file || userEnvFiles(place).includes(file.source)) return true;
  const name = [API_URL, LOGIN_URL, VERTEX_URL].find((each) => file.values[each] && !place.env[each]);
  if (!name) return false;
  const cause = `${file.source} sets ${name}, which counts only if you trust this folder`;
  throw cannotRoute(TITLE, cause, 'Start `gemini` here once to decide, or pass --skip-trust');
}

function endpointsOf({ variables }: Setup): Endpoint[] {
  const vertex = vertexUrl(variables);
  return [
    { provider: 'gemini', ...urlIn(variables, API_URL) },
    { provider: 'gemini-code-assist', ...urlIn(variables, LOGIN_URL) },
    ...(vertex ? [{ provider: 'gemini', defaultUrl: vertex, ...urlIn(variables, VERTEX_URL) }] : []),
  ];
}

/** `undefined` where Vertex AI lacks what it needs to be chosen. */
function vertexUrl(variables: Layer[]): string | undefined {
  const location = textIn(variables, 'GOOGLE_CLOUD_LOCATION');
  const hasKey = textIn(variables, 'GOOGLE_API_KEY') !== undefined;
  if (!hasKey && !(location && textIn(variables, 'GOOGLE_CLOUD_PROJECT'))) return undefined;
  if (location === 'us' || location === 'eu') return `https://aiplatform.${location}.rep.googleapis.com`;
  // The location may come from a project's file, and must not name another host.
  const isRegional = !hasKey && location !== 'global' && /^[a-z0-9-]+$/.test(location ?? '');
  return `https://${isRegional ? `${location}-` : ''}aiplatform.googleapis.com`;
}

/** With a base URL and nothing else said, Gemini CLI infers a login method that it then rejects. */
function lacksAuthType({ settings, variables }: Setup): boolean {
  const isInferred = ['GOOGLE_GENAI_USE_GCA', 'GOOGLE_GENAI_USE_VERTEXAI'].some(
    (name) => textIn(variables, name) === 'true',
  );
  return !isInferred && !textIn(settings, ...AUTH_TYPE) && !winner(settings, 'security', 'auth', 'useExternal').value;
}

/** A container has a loopback of its own, and is not given the variable for a Google login. */
function refuseContainer({ args }: Place, settings: Layer[], variables: Layer[]): void {
  const setting = winner(settings, 'tools', 'sandbox').value;
  const { enabled = setting, command } = objectOf(setting);
  const flag = hasFlag(args, '-s', '--sandbox') || (hasFlag(args, '--no-sandbox') ? false : undefined);
  const chosen =
    lastOption(
      args.filter((arg) => arg !== '--sandbox'),
      '--sandbox',
    ) ?? flag;
  const sandbox = textIn(variables, 'GEMINI_SANDBOX')?.toLowerCase() ?? chosen ?? (enabled && (command ?? enabled));
  if (!sandbox || sandbox === '0' || sandbox === 'false' || textIn(variables, 'SANDBOX')) return;
  if (process.platform === 'darwin' && [true, '1', 'true', 'sandbox-exec'].some((each) => each === sandbox)) return;
  throw cannotRoute(TITLE, 'its sandbox is a container, which cannot reach the proxy', 'Set GEMINI_SANDBOX=false');
}

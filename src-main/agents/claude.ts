import { objectOf, type JsonObject } from '../outline/json.ts';
import type { Agent } from './agent.ts';
import { givenSettings, managedVariables, settingsFiles, userSettingsFile, variablesIn } from './claude-config.ts';
import { editorVariables } from './claude-editors.ts';
import { holdsSecret, routed, type Endpoint } from './endpoint.ts';
import { cannotRoute, noProxyForLoopback, type Place, type RouteTo } from './launch.ts';
import { withoutOptions } from './options.ts';
import { ENVIRONMENT, textIn, urlIn, winner, type Layer } from './settings/layers.ts';

const TITLE = 'Claude Code';
const BASE_URL = 'ANTHROPIC_BASE_URL';
const TOOL_SEARCH = 'ENABLE_TOOL_SEARCH';
/** With one of these on, Claude Code ignores the base URL. */
const CLOUD_SWITCHES = ['BEDROCK', 'MANTLE', 'VERTEX', 'FOUNDRY', 'ANTHROPIC_AWS', 'ANTHROPIC_GOOGLE_CLOUD'].map(
  (cloud) => `CLAUDE_CODE_USE_${cloud}`,
);

export const claude: Agent = {
  title: TITLE,

  survey: async (place) => ({ endpoints: [endpointIn(variableLayers(place))] }),

  /** Settings files beat the environment, and `--settings` beats them, so that is where the base URL goes. */
  async launch(request) {
    const { settings, inFile } = givenSettings(request);
    const layers = variableLayers(request, settings);
    const noProxy = noProxyForLoopback({ NO_PROXY: textIn(layers, 'NO_PROXY'), no_proxy: textIn(layers, 'no_proxy') });
    const env = { ...(await variables(layers, request.routeTo)), ...noProxy };
    const merged = JSON.stringify({ ...settings, env: { ...objectOf(settings.env), ...env } });
    // What the user kept in a file may be secret, and a command line is not.
    const secret = inFile || holdsSecret(env[BASE_URL] ?? '');
    const value = secret ? request.scratchFile('claude-settings.json', merged) : merged;
    return { args: ['--settings', value, ...withoutOptions(request.args, '--settings')], env };
  },

  /** The editor extensions read the user's settings file too, and it beats the variables that they pass. */
  async connect(place, routeTo) {
    const layers = variableLayers({ ...place, args: ['--setting-sources', 'user'] });
    const editor = urlIn(editorVariables(place.env), BASE_URL);
    const { url, source = ENVIRONMENT } = endpointIn(layers);
    if (editor.url && editor.url !== url && source !== userSettingsFile(place)) {
      const fix = `Move it to "env" in ${userSettingsFile(place)}, so that it becomes the upstream`;
      throw cannotRoute(TITLE, `${editor.source} gives the editor extension its own ${BASE_URL}`, fix);
    }
    return Object.entries(await variables(layers, routeTo)).map(([name, value]) => ({
      file: userSettingsFile(place),
      format: 'json',
      key: ['env', name],
      value,
    }));
  },
};

function endpointIn(layers: Layer[]): Endpoint {
  return { provider: 'anthropic', ...urlIn(layers, BASE_URL) };
}

async function variables(layers: Layer[], routeTo: RouteTo): Promise<Record<string, string>> {
  const url = await routed(endpointIn(layers), routeTo);
  // Any base URL turns tool search off, as a gateway may not support it. Anthropic itself does.
  const keepsToolSearch = url.endsWith('/anthropic') && (winner(layers, TOOL_SEARCH).value ?? 'true') === 'true';
  return { [BASE_URL]: url, ...(keepsToolSearch && { [TOOL_SEARCH]: 'true' }) };
}

function variableLayers(place: Place, given: JsonObject = {}): Layer[] {
  const managed = managedVariables();
  const enforced = winner(managed, BASE_URL).source;
  if (enforced) {
    throw cannotRoute(TITLE, `${enforced} sets ${BASE_URL}, and nothing outranks it`, 'Ask whoever manages that file');
  }

  const layers = [
    { source: ENVIRONMENT, values: place.env },
    ...settingsFiles(place).map(variablesIn),
    { source: '--settings', values: objectOf(given.env) },
    ...managed,
  ];
  const isOn = (name: string): boolean => /^"?(1|true|yes|on)"?$/i.test(JSON.stringify(winner(layers, name).value));
  const bypass = CLOUD_SWITCHES.find(isOn) ?? ['ANTHROPIC_UNIX_SOCKET'].find((name) => textIn(layers, name));
  if (bypass) {
    const cause = `${bypass} is set in ${winner(layers, bypass).source}, so its traffic would not pass through Gatehouse`;
    throw cannotRoute(TITLE, cause, 'Remove that setting to run it guarded');
  }
  return layers;
}

import { basename } from 'node:path';
import { objectOf } from '../outline/json.ts';
import type { Agent, AgentPlace, Setting } from './agent.ts';
import {
  configLayers,
  loginOf,
  managedLayer,
  OVERRIDE,
  overridesIn,
  PROFILE_ENDING,
  subcommandOf,
  userConfigFile,
} from './codex-config.ts';
import { holdsSecret, openAiEndpoint, routeAll, routedVariables, type Endpoint } from './endpoint.ts';
import { codexFolder } from './folders.ts';
import { cannotRoute, noProxyForLoopback } from './launch.ts';
import { findOptions, hasFlag, lastOption } from './options.ts';
import { filesIn } from './settings/files.ts';
import { ENVIRONMENT, textIn, urlIn, valueAt, winner, withValue, type Layer } from './settings/layers.ts';
import { inlineToml } from './settings/toml.ts';

const TITLE = 'Codex';
/** Built in, and moved only by a variable. */
const LOCAL_PORTS = new Map([
  ['ollama', '11434'],
  ['lmstudio', '1234'],
]);
const LOCAL_URL = 'CODEX_OSS_BASE_URL';
/** These hand the work to a server that was not started with our settings. */
const ELSEWHERE = ['cloud', 'agents', 'queue', 'remote-control'];
const NEEDS_NO_LOGIN = ['login', 'logout', 'help', 'mcp', 'plugin', 'completion', 'update', 'doctor', 'features'];

export const codex: Agent = {
  title: TITLE,

  survey: async (place) => ({ endpoints: await endpointsOf(place) }),

  /** Each provider keeps its name and only gets a new URL, because `resume` lists conversations by provider. */
  async launch(request) {
    const endpoints = await endpointsOf(request);
    const secret = endpoints.find(({ url }) => holdsSecret(url ?? ''));
    if (secret) {
      const cause = `${secret.key.join('.')} in ${secret.source} has credentials or a query, and a command line is public`;
      throw cannotRoute(TITLE, cause, "Move them to the provider's env_http_headers or query_params, or use `connect`");
    }

    const configured = endpoints.filter((endpoint) => !isLocal(endpoint));
    const overrides = (await routeAll(configured, request.routeTo)).reduce(
      (values, [key, url]) => withValue(values, key, url),
      // One table for all providers, as a name may have a dot. It replaces the user's own `-c` for them.
      { model_providers: overridesIn(request.args)['model_providers'] } as Record<string, unknown>,
    );
    const ours = Object.entries(overrides).flatMap(([key, value]) =>
      value ? ['-c', `${key}=${inlineToml(value)}`] : [],
    );
    return {
      // The last override wins.
      args: request.args.toSpliced(findOptions(request.args, ...OVERRIDE).at(-1)?.end ?? 0, 0, ...ours),
      env: {
        ...(await routedVariables(endpoints.filter(isLocal), request.routeTo)),
        ...noProxyForLoopback(request.env),
      },
    };
  },

  /** The editor extension and the app read the same files. */
  async connect(place, routeTo) {
    const settings: Setting[] = [];
    for (const profile of [undefined, ...filesIn(codexFolder(place.env), PROFILE_ENDING)]) {
      const args = profile ? ['--profile', basename(profile, PROFILE_ENDING)] : [];
      const endpoints = await endpointsOf({ ...place, args });
      if (!profile && endpoints.some(isLocal)) {
        throw cannotRoute(
          TITLE,
          `only ${LOCAL_URL} moves its local provider`,
          'Use `gatehouse run` or `gatehouse env`',
        );
      }
      const file = profile ?? userConfigFile(place);
      const own = endpoints.filter(({ source }) => !profile || source === profile);
      for (const [key, value] of await routeAll(own, routeTo)) settings.push({ file, format: 'toml', key, value });
    }
    return settings;
  },

  caveat: 'Connect again after changing between an API key and a ChatGPT login, or adding a provider.',
};

const isLocal = ({ key }: Endpoint): boolean => key[0] === LOCAL_URL;

/** Every provider, not only the selected one: a resumed conversation may bring its own. */
async function endpointsOf(place: AgentPlace): Promise<Endpoint[]> {
  const { args, env } = place;
  const remote = ELSEWHERE.find((name) => name === subcommandOf(place));
  if (remote || hasFlag(args, '--cloud') || lastOption(args, '--remote')) {
    const cause = `with ${remote ?? '--cloud or --remote'}, another server calls the model`;
    throw cannotRoute(TITLE, cause, 'Start a local session instead');
  }

  const layers = configLayers(place);
  const custom = [...new Set(layers.flatMap(({ values }) => Object.keys(objectOf(values['model_providers']))))].filter(
    (id) => id !== 'openai' && !LOCAL_PORTS.has(id) && !id.startsWith('amazon-bedrock'),
  );
  const selected = selectedProvider(place, layers, custom);
  const login = await loginOf(place, layers);
  const isInformative =
    NEEDS_NO_LOGIN.includes(subcommandOf(place)) || hasFlag(args, '-h', '--help', '-V', '--version');
  if (!login && selected === 'openai' && !textIn(layers, 'openai_base_url') && !isInformative) {
    throw cannotRoute(TITLE, 'it is not logged in, and the login decides the upstream', 'Run `codex login` first');
  }

  const endpoints = [['openai_base_url'], ...custom.map((id) => ['model_providers', id, 'base_url'])].map((key) => {
    const setting = urlIn(layers, ...key);
    // A provider that has its own key has it whatever the login.
    const ownKey = key.length > 1 && textIn(layers, ...key.with(-1, 'env_key'));
    return openAiEndpoint((!ownKey && login) || 'openai', setting);
  });
  const managed = managedLayer(place);
  const enforced = endpoints.find(({ key }) => valueAt(managed.values, key) !== undefined);
  if (enforced) {
    const cause = `${managed.source} sets ${enforced.key.join('.')}, and nothing outranks it`;
    throw cannotRoute(TITLE, cause, 'Ask whoever manages that file');
  }

  const localPort = LOCAL_PORTS.get(selected);
  if (!localPort) return endpoints;
  const defaultUrl = `http://localhost:${env['CODEX_OSS_PORT'] || localPort}/v1`;
  return [
    ...endpoints,
    { provider: 'ollama', defaultUrl, ...urlIn([{ source: ENVIRONMENT, values: env }], LOCAL_URL) },
  ];
}

function selectedProvider({ args }: AgentPlace, layers: Layer[], custom: string[]): string {
  const selected = hasFlag(args, '--oss')
    ? (lastOption(args, '--local-provider') ?? textIn(layers, 'oss_provider'))
    : (textIn(layers, 'model_provider') ?? 'openai');
  if (selected === undefined) {
    throw cannotRoute(TITLE, '--oss names no provider', 'Add --local-provider ollama, or --local-provider lmstudio');
  }
  if (selected === 'openai' || LOCAL_PORTS.has(selected) || custom.includes(selected)) return selected;
  const source = winner(layers, 'model_provider').source ?? '--local-provider';
  const cause = `${source} selects the provider ${selected}, which has no base URL that Gatehouse can take over`;
  throw cannotRoute(TITLE, cause, 'Select openai, or a provider from model_providers');
}

import { join } from 'node:path';
import { objectOf, stringOf, tryParseJson, type JsonObject } from '../outline/json.ts';
import type { AgentPlace } from './agent.ts';
import { ask } from './ask.ts';
import { openAiEndpoint, type Endpoint } from './endpoint.ts';
import { opencodeDataFolder } from './folders.ts';
import { cannotRoute, type Place } from './launch.ts';
import { hasFlag } from './options.ts';
import { readSettings } from './settings/files.ts';
import { valueAt } from './settings/layers.ts';

export const TITLE = 'opencode';

/** The libraries that take a base URL and speak a protocol that Gatehouse reads, each with its default URL. */
const LIBRARIES = new Map<string, (env: NodeJS.ProcessEnv) => string | undefined>([
  ['@ai-sdk/anthropic', (env) => env['ANTHROPIC_BASE_URL'] || 'https://api.anthropic.com/v1'],
  ['@ai-sdk/openai', (env) => env['OPENAI_BASE_URL'] || 'https://api.openai.com/v1'],
  ['@ai-sdk/google', () => 'https://generativelanguage.googleapis.com/v1beta'],
  ['@ai-sdk/openai-compatible', () => undefined],
  ['@ai-sdk/github-copilot', () => undefined],
  ['@openrouter/ai-sdk-provider', () => 'https://openrouter.ai/api/v1'],
  ['@ai-sdk/alibaba', () => 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1'],
  ['@ai-sdk/cerebras', () => 'https://api.cerebras.ai/v1'],
  ['@ai-sdk/deepinfra', () => 'https://api.deepinfra.com/v1'],
  ['@ai-sdk/groq', () => 'https://api.groq.com/openai/v1'],
  ['@ai-sdk/mistral', () => 'https://api.mistral.ai/v1'],
  ['@ai-sdk/perplexity', () => 'https://api.perplexity.ai'],
  ['@ai-sdk/togetherai', () => 'https://api.together.xyz/v1'],
  ['@ai-sdk/xai', () => 'https://api.x.ai/v1'],
]);
/** Any other login is handled by a plugin, which may send the request anywhere. */
const LOGINS_THAT_KEEP_THE_URL = ['github-copilot', 'poe', 'xai'];
/** How `opencode debug config` shows a URL with credentials or a query. */
const REDACTED = '***';

/** A provider that opencode could use: the settings that route it, or why none does. */
export interface Provider {
  id: string;
  endpoints: Endpoint[];
  obstacle?: string;
}

interface Model {
  id: string;
  providerID: string;
  api: { url: string; npm: string };
}

/** opencode merges a dozen sources, remote ones among them, and a catalogue. Only it knows the result. */
async function report(place: AgentPlace, args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await ask(place, [...args, ...(hasFlag(place.args, '--pure') ? ['--pure'] : [])]);
  if (ok) return stdout;
  throw cannotRoute(TITLE, `\`opencode ${args.join(' ')}\` failed: ${stderr.trim()}`, 'Fix that first');
}

/** Plugins may print around it, so an object is told by its braces at the start of a line. */
function objectsIn(output: string): unknown[] {
  return (output.match(/^\{(?:\}|\r?$.*?^\})/gms) ?? []).map(tryParseJson);
}

export async function resolvedConfig(place: AgentPlace): Promise<JsonObject> {
  const config = objectsIn(await report(place, ['debug', 'config'])).at(-1);
  if (config) return objectOf(config);
  throw cannotRoute(TITLE, '`opencode debug config` printed no settings', 'Update opencode');
}

export async function askAbout(place: AgentPlace): Promise<{ config: JsonObject; providers: Provider[] }> {
  // One after the other: two at once can both try to set up its database, and one then fails.
  const config = await resolvedConfig(place);
  const models = objectsIn(await report(place, ['models', '--verbose'])) as Model[];
  const logins = loginsOf(place);
  const providers = [...new Set(models.map(({ providerID }) => providerID))].map((id) => {
    const own = models.filter(({ providerID }) => providerID === id);
    const found = endpointsOf(id, own, { config, env: place.env, isLogin: valueAt(logins, [id, 'type']) === 'oauth' });
    return typeof found === 'string' ? { id, endpoints: [], obstacle: found } : { id, endpoints: found };
  });
  return { config, providers };
}

function endpointsOf(
  id: string,
  models: Model[],
  { config, env, isLogin }: { config: JsonObject; env: NodeJS.ProcessEnv; isLogin: boolean },
): Endpoint[] | string {
  const key = ['provider', id, 'options', 'baseURL'];
  const expand = (url: string | undefined): string | undefined =>
    url?.replace(/\$\{([^}]+)\}/g, (whole, name: string) => env[name] ?? whole);
  const url = expand(stringOf(valueAt(config, key)));

  // Its ChatGPT login sends any path with /v1/responses straight to ChatGPT. The route to `chatgpt` has no /v1.
  if (isLogin && id === 'openai') {
    return [{ ...openAiEndpoint('chatgpt', { key, url }), outdated: /\/v1\/*$/.test(url ?? '') }];
  }
  if (isLogin && !LOGINS_THAT_KEEP_THE_URL.includes(id)) return 'its login is handled by a plugin';
  const library = models.find(({ api }) => !LIBRARIES.has(api.npm))?.api.npm;
  if (library) return `Gatehouse cannot redirect its library, ${library}`;
  if (url === REDACTED) return 'its baseURL has credentials or a query, which belong in options.headers';

  const defaults = models.map(({ api }) => expand(api.url) || LIBRARIES.get(api.npm)?.(env));
  const isKnown = (each: string | undefined): boolean => Boolean(each && !each.includes('${'));
  if (!(url ? [url] : defaults).every(isKnown)) return 'its URL is not known. Set its options.baseURL';
  if (url) return [openAiEndpoint('openai', { key, url })];
  if (new Set(defaults).size === 1) return [{ key, provider: 'openai', defaultUrl: defaults[0] }];
  return models.map((model, at) => {
    const modelKey = ['provider', id, 'models', model.id, 'provider', 'api'];
    return {
      key: modelKey,
      provider: 'openai',
      defaultUrl: defaults[at],
      url: expand(stringOf(valueAt(config, modelKey))),
    };
  });
}

export function loginsOf({ env }: Place): unknown {
  return (
    tryParseJson(env['OPENCODE_AUTH_CONTENT'] ?? '') ??
    readSettings(join(opencodeDataFolder(env), 'auth.json'), 'json').values
  );
}

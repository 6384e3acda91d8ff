import { GatehouseError } from '../contract/errors.ts';
import { parseRoute } from '../proxy/route.ts';
import type { RouteTo } from './launch.ts';

/** One setting that tells an agent where to send model traffic. */
export interface Endpoint {
  key: string[];
  /** The built-in provider that it leads to when nothing else is said, and the path that the agent expects after it. */
  provider: string;
  version?: string;
  /** Where it leads by default, if no built-in provider does. */
  defaultUrl?: string | undefined;
  /** What it is set to, and by which file. */
  url?: string | undefined;
  source?: string | undefined;
  /** It leads through Gatehouse, but to the upstream of another login. */
  outdated?: boolean;
}

const VERSION = /\/v\d+[a-z\d]*$/;

/** The value that sends an endpoint's traffic through Gatehouse to where it went before. */
export async function routed(endpoint: Endpoint, routeTo: RouteTo): Promise<string> {
  const { key, provider, version = '', source, outdated } = endpoint;
  const before = (!outdated && endpoint.url?.trim()) || endpoint.defaultUrl;
  if (!before) return (await routeTo(provider, undefined)) + version;

  const url = URL.parse(before);
  if (!url || !/^https?:$/.test(url.protocol)) {
    const setting = `${key.join('.')} in ${source ?? 'the settings'}`;
    throw new GatehouseError('invalid', `${setting} is not an http or https URL. Fix or remove that setting.`);
  }
  // The version stays with the agent, so that agents that spell one gateway differently share a provider.
  const path = url.pathname.replace(/\/+$/, '');
  const through = new URL(await routeTo(provider, url.origin + path.replace(VERSION, '')));
  through.pathname += VERSION.exec(path)?.[0] ?? '';
  // So do credentials and query: the agent sends them as it did, and the policy holds no secret.
  return Object.assign(through, { username: url.username, password: url.password, search: url.search }).href;
}

/** Each endpoint with its routed value. One at a time, because each may add a provider. */
export async function routeAll(endpoints: readonly Endpoint[], routeTo: RouteTo): Promise<[string[], string][]> {
  const values: [string[], string][] = [];
  for (const endpoint of endpoints) values.push([endpoint.key, await routed(endpoint, routeTo)]);
  return values;
}

export async function routedVariables(endpoints: Endpoint[], routeTo: RouteTo): Promise<Record<string, string>> {
  return Object.fromEntries((await routeAll(endpoints, routeTo)).map(([key, url]) => [key.join('.'), url]));
}

/** OpenAI serves an API key and a ChatGPT login from different hosts. */
export function openAiEndpoint(
  login: 'openai' | 'chatgpt',
  setting: Pick<Endpoint, 'key' | 'url' | 'source'>,
): Endpoint {
  const url = URL.parse(setting.url ?? '');
  const routedTo = url?.hostname === '127.0.0.1' ? parseRoute(url.pathname)?.provider : undefined;
  const outdated = routedTo === (login === 'openai' ? 'chatgpt' : 'openai');
  return { ...setting, provider: login, version: login === 'openai' ? '/v1' : '', outdated };
}

export function holdsSecret(url: string): boolean {
  const parsed = URL.parse(url);
  return Boolean(parsed?.username || parsed?.password || parsed?.search);
}

/** For showing. */
export function withoutSecret(value: string): string {
  return holdsSecret(value) ? value.replace(/\/\/[^/]*@/, '//…@').replace(/\?.*/s, '?…') : value;
}

import type { Client } from '../../contract/client.ts';
import { messageOf } from '../../contract/errors.ts';
import type { Home } from '../../home/paths.ts';
import type { Survey } from '../agent.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Place } from '../launch.ts';
import { loadAgent, type AgentName } from '../registry.ts';
import { routeAt } from '../upstream-choice.ts';
import { readConnections, type Connection } from './undo-file.ts';

/** Only the first two are in order. */
export type Routing = 'routed' | 'not_connected' | 'bypassed' | 'unreachable';

export interface Diagnosis {
  agent: AgentName;
  connected: boolean;
  routing: Routing;
  lastSeen: string | null;
  /** Each names a cause and its fix. */
  problems: string[];
}

export interface Service {
  client: Client;
  proxy: string;
}

/** Where an agent's traffic would go, if it were started in this place without `run`. */
export async function diagnose(
  home: Home,
  agent: AgentName,
  place: Place,
  service: Service | undefined,
): Promise<Diagnosis> {
  const connection = readConnections(home)[agent];
  const lastSeen = (await service?.client.agents())?.find(({ id }) => id === agent)?.lastSeen ?? null;
  const facts = { agent, connected: connection !== undefined, lastSeen };
  const { endpoints, gaps = [] } = await (
    await loadAgent(agent)
  )
    .survey({ ...place, program: [agent] })
    .catch((error: unknown): Survey => ({ endpoints: [], gaps: [messageOf(error)] }));

  const proxies = [service?.proxy, connection?.proxy].filter((proxy) => proxy !== undefined);
  const isOurs = ({ url }: Endpoint): boolean => proxies.some((proxy) => routeAt(proxy, url));
  if (!connection && !endpoints.some(isOurs)) return { ...facts, routing: 'not_connected', problems: [] };

  const again = `Run \`gatehouse connect ${agent}\` again.`;
  const bypasses = [
    ...endpoints.filter((each) => !isOurs(each)).map((each) => bypassOf(each, connection, again)),
    ...gaps,
  ];
  const faults = [
    ...unreachable(endpoints.filter(isOurs), service, again),
    ...endpoints.filter((each) => isOurs(each) && each.outdated).map(() => `Its login has changed. ${again}`),
    ...(sendsLoopbackToProxy(place.env) ? ['HTTP_PROXY would be asked for 127.0.0.1. Add that to NO_PROXY.'] : []),
  ];
  const routing = bypasses.length > 0 ? 'bypassed' : faults.length > 0 ? 'unreachable' : 'routed';
  return { ...facts, routing, problems: [...new Set([...bypasses, ...faults])] };
}

function bypassOf({ key, source }: Endpoint, connection: Connection | undefined, again: string): string {
  const setting = key.join('.');
  if (source === undefined || connection?.files.some(({ file }) => file === source)) {
    return `${setting} does not lead to Gatehouse. ${again}`;
  }
  return `${setting} is overridden by ${source}. Change that, or use \`gatehouse run\`.`;
}

function unreachable(ours: Endpoint[], service: Service | undefined, again: string): string[] {
  if (ours.length === 0) return [];
  if (!service)
    return ['Gatehouse is not running, so its calls fail. Run `gatehouse open`, or `gatehouse disconnect`.'];
  const port = (url = ''): string => new URL(url).port;
  return ours
    .filter(({ url }) => !routeAt(service.proxy, url))
    .map(({ url }) => `It calls port ${port(url)}, but the proxy is on port ${port(service.proxy)}. ${again}`);
}

function sendsLoopbackToProxy(env: NodeJS.ProcessEnv): boolean {
  const hasProxy = ['HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'].some((name) => env[name]);
  return hasProxy && !/(^|[\s,])(127\.0\.0\.1|\*)($|[\s,])/.test(env['no_proxy'] || env['NO_PROXY'] || '');
}

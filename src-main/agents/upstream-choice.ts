import type { Client } from '../contract/client.ts';
import { named } from '../contract/names.ts';
import type { Policy } from '../contract/policy.ts';
import { currentHome } from '../home/paths.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { isLoopbackAt } from '../proxy/loopback.ts';
import { parseRoute, type Route } from '../proxy/route.ts';
import { sha256 } from '../signing/digest.ts';
import { readConnections } from './connection/undo-file.ts';
import { agentNameOf } from './registry.ts';

export interface UpstreamChooser {
  client: Client;
  /** The proxy's own URL. */
  proxy: string;
  /** Tells the user of a provider that was added. */
  note: (message: string) => void;
}

export interface Upstream {
  name: string;
  /** Set where the policy does not have this provider yet. */
  newUrl?: string;
}

/** The route in a URL that leads to the proxy at `proxy`. */
export function routeAt(proxy: string, url: string | undefined): Route | undefined {
  const parsed = URL.parse(url ?? '');
  return parsed && isLoopbackAt(parsed, Number(new URL(proxy).port)) ? parseRoute(parsed.pathname) : undefined;
}

/** The provider that leads where the agent was going anyway. */
export function chooseUpstream(
  { providers, proxy }: Pick<Policy, 'providers'> & { proxy: string },
  builtIn: string,
  customUrl: string | undefined,
): Upstream {
  if (customUrl === undefined) return { name: builtIn };
  // What `connect` wrote is no gateway, even if the proxy has moved to another port since.
  const ownProxies = [proxy, ...Object.values(readConnections(currentHome())).map((each) => each.proxy)];
  const own = ownProxies.map((each) => routeAt(each, customUrl)).find(Boolean);
  const ownUrl = own?.target && named(providers, own.provider);
  if (own && !ownUrl) return { name: own.provider };

  const base = ownUrl ? ownUrl + own.target : customUrl;
  const leadsThere = (table: Policy['providers']): string | undefined =>
    [builtIn, ...Object.keys(table)].find((name) => named(table, name) === base);
  const known = leadsThere(DEFAULT_POLICY.providers) ?? leadsThere(providers);
  if (known !== undefined) return { name: known };
  const host = agentNameOf(new URL(base).hostname).slice(0, 50);
  return { name: `${host}-${sha256(base).toString('hex', 0, 3)}`, newUrl: base };
}

/** As `chooseUpstream`, and a gateway that no provider leads to is added. */
export async function providerFor(
  { client, proxy, note }: UpstreamChooser,
  builtIn: string,
  customUrl: string | undefined,
): Promise<string> {
  const { providers } = await client.policy();
  const { name, newUrl } = chooseUpstream({ providers, proxy }, builtIn, customUrl);
  if (newUrl !== undefined) {
    await client.setProvider(name, newUrl);
    note(`Gatehouse forwards to ${newUrl} as the provider ${name}.`);
  }
  return name;
}

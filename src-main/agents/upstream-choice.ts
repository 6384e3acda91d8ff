import type { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import { named } from '../contract/names.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { isLoopbackAt } from '../proxy/loopback.ts';
import { parseRoute } from '../proxy/route.ts';
import { sha256 } from '../signing/digest.ts';
import { agentNameOf } from './registry.ts';

export interface UpstreamChooser {
  client: Client;
  /** The proxy's own URL. */
  proxy: string;
  /** Tells the user of a provider that was added. */
  note: (message: string) => void;
}

/** The provider that leads where the agent was going anyway. A gateway that none leads to is added. */
export async function providerFor(
  { client, proxy, note }: UpstreamChooser,
  builtIn: string,
  customUrl: string | undefined,
): Promise<string> {
  const { providers } = await client.policy();
  if (!customUrl?.trim()) return builtIn;
  const url = URL.parse(customUrl);
  if (!url) throw new GatehouseError('invalid', "The agent's own base URL is not a URL. Fix or remove that setting.");
  if (isLoopbackAt(url, Number(new URL(proxy).port))) return parseRoute(url.pathname)?.provider ?? builtIn;

  const base = url.href.replace(/\/+$/, '');
  if (base === named(DEFAULT_POLICY.providers, builtIn)) return builtIn;
  const known = [builtIn, ...Object.keys(providers)].find((name) => named(providers, name) === base);
  if (known !== undefined) return known;
  const name = `${agentNameOf(url.hostname).slice(0, 50)}-${sha256(base).toString('hex', 0, 3)}`;
  await client.setProvider(name, base);
  note(`Gatehouse forwards to your gateway, ${base}, as the provider ${name}.`);
  return name;
}

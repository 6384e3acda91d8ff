/** Which connections lead to a provider, and to which. Pure. */

import { addressOf, isLoopbackHost, withoutRootDot, type Address } from '../address.ts';

export interface Provider {
  name: string;
  url: URL;
}

export function providersIn(...tables: Record<string, string>[]): Provider[] {
  return tables.flatMap((table) => Object.entries(table)).map(([name, url]) => ({ name, url: new URL(url) }));
}

/** The hosts that the local CA must answer for. Loopback is left out: children reach it without a proxy. */
export function secureHostsOf(providers: readonly Provider[]): string[] {
  return providers
    .filter(({ url }) => url.protocol === 'https:')
    .map(({ url }) => withoutRootDot(addressOf(url).host))
    .filter((host) => !isLoopbackHost(host));
}

export function providersAt(providers: readonly Provider[], { host, port }: Address): Provider[] {
  return providers.filter(({ url }) => {
    const address = addressOf(url);
    return address.port === port && withoutRootDot(address.host) === withoutRootDot(host);
  });
}

/** What follows a provider's base path, if `path` starts with that. */
export function pathUnder({ url }: Provider, path: string): string | undefined {
  const base = url.pathname.replace(/\/$/, '');
  return path.startsWith(`${base}/`) ? path.slice(base.length) : undefined;
}

/** Among the providers on one host, the one whose base path fits best. */
export function closestProvider(providers: readonly Provider[], path: string): Provider | undefined {
  const left = (provider: Provider): number => pathUnder(provider, path)?.length ?? path.length + 1;
  return providers.toSorted((one, other) => left(one) - left(other))[0];
}

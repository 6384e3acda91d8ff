/** `run --https-proxy`: the agent keeps its own base URL, and gets Gatehouse as its proxy. */

import type { HttpsProxyAccess } from '../contract/network.ts';
import { addressOf, isLoopbackHost } from '../proxy/address.ts';
import { isLoopbackAt } from '../proxy/loopback.ts';
import { trustVariables } from './child-trust.ts';
import { cannotRoute, type Launch, type LaunchRequest } from './launch.ts';
import type { OwnEnvironment } from './own-environment.ts';

/** Only loopback goes direct. Gatehouse applies the user's own `NO_PROXY` on the way out, after judging. */
const DIRECT = '127.0.0.1,localhost,::1';

/** Throws unless the agent's calls to this upstream would come to us. `proxy` is our own URL. */
export function checkInterceptable(upstream: string, proxy: string): void {
  const url = new URL(upstream);
  // After `connect`, the base URL leads through Gatehouse anyway.
  if (!isLoopbackHost(addressOf(url).host) || isLoopbackAt(url, Number(new URL(proxy).port))) return;
  const cause = `its provider ${url.origin} is on this computer, and programs reach that without a proxy`;
  throw cannotRoute('the agent', cause, 'Run it without --https-proxy');
}

export function launchThroughProxy(request: LaunchRequest, own: OwnEnvironment, access: HttpsProxyAccess): Launch {
  const proxies = { HTTPS_PROXY: access.url, HTTP_PROXY: access.url, NO_PROXY: DIRECT };
  for (const { source, values } of own.fixed) {
    const name = Object.keys(values).find((each) => each.toUpperCase() in proxies);
    if (name === undefined) continue;
    const cause = `${source} sets ${name}, which could lead its traffic past Gatehouse`;
    throw cannotRoute('the agent', cause, 'Set that variable in your shell instead, or run it without --https-proxy');
  }
  const env = {
    ...proxies,
    ...Object.fromEntries(Object.entries(proxies).map(([name, value]) => [name.toLowerCase(), value])),
    // Node's own clients ignore the variables above without it.
    NODE_USE_ENV_PROXY: '1',
    ...trustVariables(access.certificate, { ...request, env: own.values }),
  };
  return own.impose(env);
}

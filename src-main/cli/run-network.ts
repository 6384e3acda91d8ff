import { checkInterceptable, launchThroughProxy } from '../agents/https-proxy.ts';
import type { Launch, LaunchRequest } from '../agents/launch.ts';
import { ownEnvironmentOf } from '../agents/own-environment.ts';
import { knownAgentOf, launcherFor } from '../agents/registry.ts';
import type { Client } from '../contract/client.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { networkSettingsIn } from '../proxy/network-settings.ts';
import { note } from './output.ts';

export interface NetworkedRun {
  client: Client;
  run: string;
  /** The proxy's own URL. */
  proxy: string;
  httpsProxy: boolean;
}

/** Routes a launch, by its base URL or as its proxy, and tells the service how this shell reaches the outside. */
export async function routeLaunch(
  command: string,
  request: LaunchRequest,
  { client, run, proxy, httpsProxy }: NetworkedRun,
): Promise<Launch> {
  const upstreams: [provider: string, customUrl: string | undefined][] = [];
  // With `--https-proxy` the launcher still runs: it finds the agent's upstreams, and refuses what cannot be guarded.
  const routed = await launcherFor(command)({
    ...request,
    routeTo(provider, customUrl) {
      if (httpsProxy && customUrl !== undefined) checkInterceptable(customUrl, proxy);
      upstreams.push([provider, customUrl]);
      return request.routeTo(provider, customUrl);
    },
  });
  const own = ownEnvironmentOf(command, request, routed);
  await client.setRunNetwork(run, networkSettingsIn(own.values));
  if (!httpsProxy) {
    if (!routed.onlyAsProxy) return routed;
    // As a proxy, Gatehouse sends traffic where the agent asks, which must be where the policy says.
    const { providers } = await client.policy();
    const isBuiltIn = ([name, customUrl]: (typeof upstreams)[number]): boolean =>
      customUrl === undefined && providers[name] === DEFAULT_POLICY.providers[name];
    if (!upstreams.every(isBuiltIn)) throw routed.onlyAsProxy;
  }

  const launch = launchThroughProxy(request, own, await client.openHttpsProxy(run));
  if (!knownAgentOf(command, request.args)) {
    note('Only calls that follow HTTPS_PROXY to a configured provider are guarded. Those to a local Ollama are not.');
  }
  return launch;
}

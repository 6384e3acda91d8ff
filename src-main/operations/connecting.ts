/** `connect` and `disconnect`, for the window. */

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { diagnose, type Service } from '../agents/connection/doctor.ts';
import { applyEdits, disconnect, planEdits, type PlannedFile } from '../agents/connection/edits.ts';
import { readConnections } from '../agents/connection/undo-file.ts';
import { withoutSecret } from '../agents/endpoint.ts';
import { AGENT_NAMES, loadAgent, type AgentName } from '../agents/registry.ts';
import { valueAt } from '../agents/settings/layers.ts';
import { chooseUpstream } from '../agents/upstream-choice.ts';
import type { AgentPlace } from '../agents/agent.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { ConnectPreview, KnownAgent } from '../contract/setup.ts';
import { homeAt } from '../home/paths.ts';
import { stringOf } from '../outline/json.ts';
import { setProvider } from '../policy/changes.ts';
import { digestOf } from '../signing/digest.ts';
import type { Parts } from './parts.ts';

const placeOf = (name: AgentName): AgentPlace => ({ args: [], env: process.env, folder: homedir(), program: [name] });

export function knownAgents(parts: Parts, service: Service): Promise<KnownAgent[]> {
  const home = homeAt(parts.status().home);
  const connections = readConnections(home);
  return Promise.all(
    AGENT_NAMES.map(async (name): Promise<KnownAgent> => {
      const connected = connections[name] !== undefined;
      // A diagnosis may start the agent to ask it, so only those that rely on us get one.
      const problems = connected ? (await diagnose(home, name, placeOf(name), service)).problems : [];
      return { name, title: (await loadAgent(name)).title, found: isOnThisMachine(name), connected, problems };
    }),
  );
}

/** An app that was started from the dock has a short PATH, and an editor's extension puts nothing on it. */
function isOnThisMachine(name: AgentName): boolean {
  const folders = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);
  const commands = folders.flatMap((folder) => ['', '.exe', '.cmd'].map((ending) => join(folder, name + ending)));
  return [join(homedir(), `.${name}`), join(homedir(), '.config', name), ...commands].some((path) => existsSync(path));
}

export async function planConnection(
  parts: Parts,
  name: AgentName,
): Promise<{ preview: ConnectPreview; planned: PlannedFile[] }> {
  const { home, proxy } = parts.status();
  const { providers } = parts.keeper.verifiedPolicy();
  const agent = await loadAgent(name);
  const newProviders = new Map<string, string>();
  const settings = await agent.connect(placeOf(name), (builtIn, customUrl) => {
    const upstream = chooseUpstream({ providers, proxy }, builtIn, customUrl);
    if (upstream.newUrl) newProviders.set(upstream.name, upstream.newUrl);
    return Promise.resolve(`${proxy}/${name}/${upstream.name}`);
  });
  if (settings.length === 0) {
    throw new GatehouseError('conflict', `${agent.title} has no provider that Gatehouse can route. Set one up first.`);
  }

  const planned = planEdits(homeAt(home), name, settings);
  const edits = settings.flatMap(({ file, key, value }) => {
    const before = stringOf(valueAt(planned.find(({ undo }) => undo.file === file)?.current.values, key));
    if (before === value) return [];
    return { file, key: key.join('.'), before: before ? withoutSecret(before) : null, after: withoutSecret(value) };
  });
  const shown = { title: agent.title, edits, newProviders: [...newProviders], caveat: agent.caveat ?? null };
  return { preview: { ...shown, digest: digestOf(JSON.stringify(shown)) }, planned };
}

export async function connectAgent(
  parts: Parts,
  name: AgentName,
  digest: string,
  passphrase: string | undefined,
): Promise<void> {
  const { preview } = await planConnection(parts, name);
  if (preview.digest !== digest) {
    throw new GatehouseError('conflict', `The settings of ${preview.title} have changed since you looked. Look again.`);
  }
  for (const [provider, url] of preview.newProviders) {
    await parts.keeper.change((policy) => setProvider(policy, provider, url), passphrase);
  }
  const { home, proxy } = parts.status();
  // Planned again, as the agent may have saved its settings while a provider waited for approval.
  applyEdits(homeAt(home), name, proxy, (await planConnection(parts, name)).planned);
}

export function disconnectAgent(parts: Parts, name: AgentName): void {
  const problems = disconnect(homeAt(parts.status().home), name)?.problems ?? [];
  if (problems.length > 0) throw new GatehouseError('conflict', `${name} is still connected. ${problems.join(' ')}`);
}

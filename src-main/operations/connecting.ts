/** `connect` and `disconnect`, for the window. */

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { diagnose, type Service } from '../agents/connection/doctor.ts';
import { disconnect } from '../agents/connection/edits.ts';
import { atHome, planConnection, type ConnectionPlan } from '../agents/connection/plan.ts';
import { readConnections } from '../agents/connection/undo-file.ts';
import { findProgram } from '../agents/find-program.ts';
import { AGENT_NAMES, loadAgent, type AgentName } from '../agents/registry.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { KnownAgent } from '../contract/setup.ts';
import { setProvider } from '../policy/changes.ts';
import type { Parts } from './parts.ts';

export function knownAgents({ home }: Parts, service: Service): Promise<KnownAgent[]> {
  const connections = readConnections(home);
  return Promise.all(
    AGENT_NAMES.map(async (name): Promise<KnownAgent> => {
      const connected = connections[name] !== undefined;
      // A diagnosis may start the agent to ask it, so only those that rely on us get one.
      const problems = connected ? (await diagnose(home, name, atHome(name), service)).problems : [];
      return { name, title: (await loadAgent(name)).title, found: isOnThisMachine(name), connected, problems };
    }),
  );
}

/** An app that was started from the dock has a short PATH, and an editor's extension puts nothing on it. */
function isOnThisMachine(name: AgentName): boolean {
  const folders = [join(homedir(), `.${name}`), join(homedir(), '.config', name)];
  return findProgram(name, process.env) !== undefined || folders.some((folder) => existsSync(folder));
}

export function planFor({ home, status, keeper }: Parts, name: AgentName): Promise<ConnectionPlan> {
  return planConnection(home, name, { providers: keeper.verifiedPolicy().providers, proxy: status().proxy });
}

export async function connectAgent(
  parts: Parts,
  name: AgentName,
  digest: string,
  passphrase: string | undefined,
): Promise<void> {
  const { preview, apply } = await planFor(parts, name);
  if (preview.digest !== digest) {
    throw new GatehouseError('conflict', `The settings of ${preview.title} have changed since you looked. Look again.`);
  }
  for (const [provider, url] of preview.newProviders) {
    await parts.keeper.change((policy) => setProvider(policy, provider, url), passphrase);
  }
  apply();
}

export function disconnectAgent({ home }: Parts, name: AgentName): void {
  const problems = disconnect(home, name)?.problems ?? [];
  if (problems.length > 0) throw new GatehouseError('conflict', `${name} is still connected. ${problems.join(' ')}`);
}

import { homedir } from 'node:os';
import { GatehouseError } from '../../contract/errors.ts';
import type { Policy } from '../../contract/policy.ts';
import type { ConnectPreview } from '../../contract/setup.ts';
import type { Home } from '../../home/paths.ts';
import { stringOf } from '../../outline/json.ts';
import { digestOf } from '../../signing/digest.ts';
import type { AgentPlace } from '../agent.ts';
import { withoutSecret } from '../endpoint.ts';
import { loadAgent, type AgentName } from '../registry.ts';
import { valueAt } from '../settings/layers.ts';
import { chooseUpstream } from '../upstream-choice.ts';
import { applyEdits, planEdits } from './edits.ts';

export interface ConnectionPlan {
  preview: ConnectPreview;
  /** Makes the edits. The preview's new providers must have been added. */
  apply: () => void;
}

/** An agent started in the user's home folder, where no project's settings count. */
export function atHome(name: AgentName): AgentPlace {
  return { args: [], env: process.env, folder: homedir(), program: [name] };
}

/** Works out what `connect` would change, and changes nothing yet. */
export async function planConnection(
  home: Home,
  name: AgentName,
  service: Pick<Policy, 'providers'> & { proxy: string },
): Promise<ConnectionPlan> {
  const { proxy } = service;
  const agent = await loadAgent(name);
  const newProviders = new Map<string, string>();
  const settings = await agent.connect(atHome(name), (builtIn, customUrl) => {
    const upstream = chooseUpstream(service, builtIn, customUrl);
    if (upstream.newUrl) newProviders.set(upstream.name, upstream.newUrl);
    return Promise.resolve(`${proxy}/${name}/${upstream.name}`);
  });
  if (settings.length === 0) {
    throw new GatehouseError('conflict', `${agent.title} has no provider that Gatehouse can route. Set one up first.`);
  }

  const planned = planEdits(home, name, settings);
  // Keys and values, not lines of the file: a neighbouring line may hold the user's key.
  const edits = settings.flatMap(({ file, key, value }) => {
    const before = stringOf(valueAt(planned.find(({ undo }) => undo.file === file)?.current.values, key));
    if (before === value) return [];
    return { file, key: key.join('.'), before: before ? withoutSecret(before) : null, after: withoutSecret(value) };
  });
  const shown = { title: agent.title, edits, newProviders: [...newProviders], caveat: agent.caveat ?? null };
  return {
    preview: { ...shown, digest: digestOf(JSON.stringify(shown)) },
    // Planned again, as the agent may have saved its settings while the user was being asked.
    apply: () => applyEdits(home, name, proxy, planEdits(home, name, settings)),
  };
}

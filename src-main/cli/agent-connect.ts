import { homedir } from 'node:os';
import type { Setting } from '../agents/agent.ts';
import { diagnose } from '../agents/connection/doctor.ts';
import { applyEdits, disconnect, disconnectAll, planEdits } from '../agents/connection/edits.ts';
import type { Disconnection, PlannedFile } from '../agents/connection/edits.ts';
import { withoutSecret } from '../agents/endpoint.ts';
import { loadAgent, type AgentName } from '../agents/registry.ts';
import { valueAt } from '../agents/settings/layers.ts';
import { chooseUpstream } from '../agents/upstream-choice.ts';
import { GatehouseError } from '../contract/errors.ts';
import { currentHome } from '../home/paths.ts';
import { stringOf } from '../outline/json.ts';
import type { ConsentOptions } from './agent-commands.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note, report, type JsonOption } from './output.ts';
import { confirm } from './prompts.ts';

interface ShownEdit {
  file: string;
  key: string;
  before: string | null;
  after: string;
}

export async function connectAgent(name: AgentName, options: ConsentOptions): Promise<void> {
  const home = currentHome();
  const agent = await loadAgent(name);
  const endpoints = await ensureService();
  const { proxy } = endpoints;
  const client = clientFor(endpoints);
  const { providers } = await client.policy();

  // Providers are only noted here, and added once the user has agreed.
  const newProviders = new Map<string, string>();
  const place = { args: [], env: process.env, folder: homedir(), program: [name] };
  const settings = await agent.connect(place, async (builtIn, customUrl) => {
    const upstream = chooseUpstream({ providers, proxy }, builtIn, customUrl);
    if (upstream.newUrl) newProviders.set(upstream.name, upstream.newUrl);
    return `${proxy}/${name}/${upstream.name}`;
  });
  if (settings.length === 0) {
    throw new GatehouseError('conflict', `${agent.title} has no provider that Gatehouse can route. Set one up first.`);
  }

  const edits = shownEdits(settings, planEdits(home, name, settings));
  if (edits.length > 0) {
    note(describeEdits(edits));
    for (const [provider, url] of newProviders) note(`Gatehouse will forward to ${url} as the provider ${provider}.`);
    note(`${agent.title} will then work only while Gatehouse runs. \`gatehouse disconnect\` undoes this.`);
    if (agent.caveat) note(agent.caveat);
    await requireConsent(options, 'Make these changes?');
  }
  for (const [provider, url] of newProviders) await client.setProvider(provider, url);
  // Planned again, as the agent may have saved its settings while the question stood.
  applyEdits(home, name, proxy, planEdits(home, name, settings));

  const { problems } = await diagnose(home, name, { ...place, folder: process.cwd() }, { client, proxy });
  report(options, { agent: name, edits, problems }, () =>
    [
      edits.length > 0
        ? `Connected ${agent.title}. Restart it, and any editor that runs it.`
        : `${agent.title} is connected already.`,
      ...problems.map((problem) => `WARN ${problem}`),
    ].join('\n'),
  );
}

export async function requireConsent({ yes }: ConsentOptions, question: string): Promise<void> {
  if (yes || (process.stdin.isTTY && (await confirm(question)))) return;
  throw new GatehouseError('not_approved', 'Nothing was changed. To agree without being asked, pass --yes.');
}

/** Keys and values, not lines of the file: a neighbouring line may hold the user's key. */
function shownEdits(settings: readonly Setting[], planned: readonly PlannedFile[]): ShownEdit[] {
  return settings.flatMap(({ file, key, value }) => {
    const before = stringOf(valueAt(planned.find(({ undo }) => undo.file === file)?.current.values, key));
    if (before === value) return [];
    return { file, key: key.join('.'), before: before ? withoutSecret(before) : null, after: withoutSecret(value) };
  });
}

function describeEdits(edits: readonly ShownEdit[]): string {
  const lines = edits.flatMap(({ file, key, before, after }, at) => [
    ...(file === edits[at - 1]?.file ? [] : [file]),
    ...(before === null ? [] : [`  - ${key} = ${before}`]),
    `  + ${key} = ${after}`,
  ]);
  return lines.join('\n');
}

export function disconnectAgents(name: AgentName | undefined, options: JsonOption): void {
  const home = currentHome();
  const results = name ? [disconnect(home, name) ?? []].flat() : disconnectAll(home);
  report(
    options,
    results,
    () => describeDisconnections(results).join('\n') || `${name ?? 'No agent'} is ${name ? 'not ' : ''}connected.`,
  );
  if (results.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT.failed;
}

export function describeDisconnections(results: readonly Disconnection[]): string[] {
  return results.flatMap(({ agent, restored, problems }) =>
    problems.length > 0
      ? problems.map((problem) => `${agent} is still connected. ${problem}`)
      : `Disconnected ${agent}, in ${restored.join(' and ')}.`,
  );
}

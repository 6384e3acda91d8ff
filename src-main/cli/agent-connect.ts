import { diagnose } from '../agents/connection/doctor.ts';
import { disconnect, disconnectAll, type Disconnection } from '../agents/connection/edits.ts';
import { atHome, planConnection } from '../agents/connection/plan.ts';
import type { AgentName } from '../agents/registry.ts';
import type { ConnectPreview } from '../contract/setup.ts';
import { currentHome } from '../home/paths.ts';
import type { ConsentOptions } from './agent-commands.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note, report, type JsonOption } from './output.ts';
import { requireConsent } from './prompts.ts';

export async function connectAgent(name: AgentName, options: ConsentOptions): Promise<void> {
  const home = currentHome();
  const endpoints = await ensureService();
  const { proxy } = endpoints;
  const client = clientFor(endpoints);
  const { providers } = await client.policy();

  const { preview, apply } = await planConnection(home, name, { providers, proxy });
  const { title, edits, newProviders, caveat } = preview;
  if (edits.length > 0) {
    note(describeEdits(edits));
    for (const [provider, url] of newProviders) note(`Gatehouse will forward to ${url} as the provider ${provider}.`);
    note(`${title} will then work only while Gatehouse runs. \`gatehouse disconnect\` undoes this.`);
    if (caveat) note(caveat);
    await requireConsent(options, 'Make these changes?');
  }
  for (const [provider, url] of newProviders) await client.setProvider(provider, url);
  apply();

  const { problems } = await diagnose(home, name, { ...atHome(name), folder: process.cwd() }, { client, proxy });
  report(options, { agent: name, edits, problems }, () =>
    [
      edits.length > 0
        ? `Connected ${title}. Restart it, and any editor that runs it.`
        : `${title} is connected already.`,
      ...problems.map((problem) => `WARN ${problem}`),
    ].join('\n'),
  );
}

function describeEdits(edits: ConnectPreview['edits']): string {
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

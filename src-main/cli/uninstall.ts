import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { disconnectAll } from '../agents/connection/edits.ts';
import { uninstallAllHooks } from '../bridge/hooks.ts';
import { GatehouseError } from '../contract/errors.ts';
import { removeAutostartEntry } from '../home/autostart-entry.ts';
import { removeCommand } from '../home/path-command.ts';
import { currentHome, isOwnEntry, type Home } from '../home/paths.ts';
import type { UninstallOptions } from './agent-commands.ts';
import { describeDisconnections } from './agent-connect.ts';
import { report } from './output.ts';
import { confirm, requireConsent } from './prompts.ts';
import { stopService } from './service-commands.ts';

export async function uninstall(options: UninstallOptions): Promise<void> {
  const home = currentHome();
  const isDecided = options.yes || options.keepData || options.deleteData;
  await requireConsent({ yes: isDecided }, 'Disconnect every agent, remove the git hooks and stop Gatehouse?');
  const deletesData = isDecided
    ? options.deleteData === true
    : await confirm(`Also delete the record, the policy and the keys in ${home.root}? That cannot be undone.`);

  const agents = disconnectAll(home);
  // An agent that still points at the proxy needs both the service and the undo file.
  if (agents.some(({ problems }) => problems.length > 0)) {
    throw new GatehouseError('conflict', `Not uninstalled.\n${describeDisconnections(agents).join('\n')}`);
  }
  const repositories = uninstallAllHooks(home);
  const files = [removeCommand(), removeAutostartEntry()].filter((file) => file !== undefined);
  const stopped = await stopService();
  if (deletesData) deleteData(home);

  report(options, { agents, repositories, files, stopped, dataDeleted: deletesData, home: home.root }, () =>
    [
      ...describeDisconnections(agents),
      ...repositories.map((repository) => `Removed the hooks from ${repository}.`),
      ...files.map((file) => `Removed ${file}.`),
      ...(stopped ? ['Stopped Gatehouse.'] : []),
      `${deletesData ? 'Deleted' : 'Kept'} the data in ${home.root}.`,
      'The program itself is still there. Remove it the way that you installed it.',
    ].join('\n'),
  );
}

function deleteData(home: Home): void {
  const { root } = home;
  if (!existsSync(root)) return;
  for (const entry of readdirSync(root).filter((each) => isOwnEntry(home, each))) {
    rmSync(join(root, entry), { recursive: true, force: true, maxRetries: 10 });
  }
  if (readdirSync(root).length === 0) rmdirSync(root);
}

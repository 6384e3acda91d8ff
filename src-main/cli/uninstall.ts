import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { disconnectAll } from '../agents/connection/edits.ts';
import { agentsFolder } from '../agents/connection/undo-file.ts';
import { uninstallAllHooks } from '../bridge/hooks.ts';
import { GatehouseError } from '../contract/errors.ts';
import { removeAutostartEntry } from '../home/autostart-entry.ts';
import { removeCommand } from '../home/path-command.ts';
import { currentHome, type Home } from '../home/paths.ts';
import type { UninstallOptions } from './agent-commands.ts';
import { describeDisconnections, requireConsent } from './agent-connect.ts';
import { report } from './output.ts';
import { confirm } from './prompts.ts';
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

/** Only our own entries: `GATEHOUSE_HOME` may name a folder that holds other things too. */
function deleteData(home: Home): void {
  const { root, ...parts } = home;
  if (!existsSync(root)) return;
  const paths = [...Object.values(parts), agentsFolder(home), join(root, 'desktop')];
  const names = paths.map((path) => relative(root, path).split(sep)[0]);
  // Such as `service.lock-journal`, a log that was rotated, or what a rehearsal that was killed left.
  const isOurs = (entry: string): boolean =>
    names.includes(entry.replace(/(-journal|\.draft|\.1|-set-aside-\d+)$/, '')) || /^rehearsal-\w{6}$/.test(entry);
  for (const entry of readdirSync(root).filter(isOurs)) {
    rmSync(join(root, entry), { recursive: true, force: true, maxRetries: 10 });
  }
  if (readdirSync(root).length === 0) rmdirSync(root);
}

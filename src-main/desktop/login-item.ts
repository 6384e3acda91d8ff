import { join } from 'node:path';
import { app } from 'electron';
import { hasAutostartEntry, removeAutostartEntry, writeAutostartEntry } from '../home/autostart-entry.ts';
import { electronLaunch } from '../home/electron.ts';
import { INSTALL } from '../home/install.ts';
import { thisInstallation } from '../home/self.ts';

const CARRIED_OVER = ['GATEHOUSE_HOME', 'GATEHOUSE_PORT'];

const launchArguments = (): string[] => [...electronLaunch(app.isPackaged ? undefined : INSTALL.root).args, '--hidden'];

/** macOS passes a login item no arguments. */
export function openedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}

export function startsAtLogin(): boolean {
  if (process.platform === 'linux') return hasAutostartEntry();
  return app.getLoginItemSettings({ args: launchArguments() }).openAtLogin;
}

/** Electron has no login items on Linux. */
export function setStartsAtLogin(wanted: boolean, home: string): void {
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: wanted, args: launchArguments() });
  if (!wanted) return void removeAutostartEntry();
  const values: NodeJS.ProcessEnv = { ...process.env, GATEHOUSE_HOME: home };
  const settings = CARRIED_OVER.flatMap((name) => (values[name] ? `${name}=${values[name]}` : []));
  const program = thisInstallation().app ?? process.execPath;
  writeAutostartEntry(['env', ...settings, program, ...launchArguments()], join(INSTALL.assets, 'icon.png'));
}

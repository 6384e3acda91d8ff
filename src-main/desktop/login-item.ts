import { join } from 'node:path';
import { app } from 'electron';
import { hasAutostartEntry, removeAutostartEntry, writeAutostartEntry } from '../home/autostart-entry.ts';
import { electronLaunch } from '../home/electron.ts';
import { INSTALL } from '../home/install.ts';

const CARRIED_OVER = ['GATEHOUSE_HOME', 'GATEHOUSE_PORT'];

const launchArguments = (): string[] => [...(app.isPackaged ? [] : electronLaunch(INSTALL.root).args), '--hidden'];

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
  // An AppImage runs from a mount that is gone by the next login.
  const program = process.env['APPIMAGE'] ?? process.execPath;
  writeAutostartEntry(['env', ...settings, program, ...launchArguments()], join(INSTALL.assets, 'icon.png'));
}

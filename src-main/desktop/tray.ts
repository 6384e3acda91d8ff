import { join } from 'node:path';
import { app, Menu, Tray } from 'electron';
import type { Status } from '../contract/api.ts';
import { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';
import type { Service } from '../service.ts';
import type { AppWindow } from './app-window.ts';
import { showFailure } from './dialogs.ts';
import { trayState, type TrayIcon } from './tray-state.ts';

export function showTray(service: Service, window: AppWindow): void {
  const client = new Client(service.endpoints);
  // The subscription below keeps the tray referenced. Collected, it would vanish.
  const tray = new Tray(iconPath('idle'));

  function render(status: Status): void {
    const { icon, lines } = trayState(status);
    tray.setImage(iconPath(icon));
    tray.setToolTip(['Gatehouse', ...lines].join('\n'));
    // Linux shows a change only once the whole menu is set again.
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map((label) => ({ label, enabled: false })),
        { type: 'separator' },
        {
          label: 'Enforce',
          type: 'checkbox',
          checked: status.enforcing,
          enabled: status.plugins.length > 0 && status.actsProblem === null,
          click: () => void setEnforcing(!status.enforcing),
        },
        { label: 'Open Gatehouse', click: () => window.show() },
        { type: 'separator' },
        { label: 'Quit Gatehouse', click: () => app.quit() },
      ]),
    );
  }

  async function setEnforcing(enforcing: boolean): Promise<void> {
    // The checkbox has flipped itself. Put it back until the service says that the act is signed.
    render(service.status());
    try {
      await (enforcing ? client.arm() : client.disarm());
    } catch (error) {
      const code = error instanceof GatehouseError ? error.code : undefined;
      if (code === 'not_approved') return;
      const reason =
        code === 'passphrase_required' ? 'This needs your passphrase. Use the switch in the window.' : error;
      await showFailure(window.show(), `Gatehouse could not ${enforcing ? 'arm' : 'disarm'}`, reason);
    }
  }

  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.show());
  service.subscribe((event) => {
    if (event.type === 'status') render(event.status);
  });
  render(service.status());
}

/** Electron finds the `@2x` file by itself, and macOS tints one whose name ends in `Template`. */
function iconPath(icon: TrayIcon): string {
  return join(INSTALL.assets, 'tray', `${icon}${process.platform === 'darwin' ? 'Template' : ''}.png`);
}

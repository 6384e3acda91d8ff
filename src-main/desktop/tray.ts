import { join } from 'node:path';
import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import { INSTALL } from '../home/install.ts';
import type { TrayIcon, TrayState } from './tray-state.ts';

/** The icon and its menu. Whoever updates it keeps it referenced: collected, it would vanish. */
export class AppTray {
  onMenuOpen = (): void => {};
  readonly #tray = new Tray(iconPath('idle'));
  readonly #open: () => void;

  constructor(open: () => void) {
    this.#open = open;
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', this.#open);
  }

  /** While a headless service still owns the home. */
  showWaiting(): void {
    this.show({ icon: 'idle', lines: ['Taking over once the headless service is quiet'] }, {}, () => app.quit());
  }

  show(
    { icon, lines }: TrayState,
    { above = [], below = [] }: Partial<Record<'above' | 'below', MenuItemConstructorOptions[]>>,
    quit: () => void,
  ): void {
    this.#tray.setImage(iconPath(icon));
    this.#tray.setToolTip(['Gatehouse', ...lines].join('\n'));
    // Linux shows a change only once the whole menu is set again.
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map((label) => ({ label, enabled: false })),
        ...above,
        { type: 'separator' },
        { label: 'Open Gatehouse', click: this.#open },
        ...below,
        { type: 'separator' },
        { label: 'Quit Gatehouse', click: quit },
      ]).on('menu-will-show', () => this.onMenuOpen()),
    );
  }
}

/** Electron finds the `@2x` file by itself, and macOS tints one whose name ends in `Template`. */
function iconPath(icon: TrayIcon): string {
  return join(INSTALL.assets, 'tray', `${icon}${process.platform === 'darwin' ? 'Template' : ''}.png`);
}

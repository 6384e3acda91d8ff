import { Menu, type MenuItemConstructorOptions } from 'electron';

/** Replaces Electron's default menu, which has developer tools and links out. macOS needs one for Copy and Paste. */
export function installAppMenu(quit: () => void): void {
  const quitItem = { label: 'Quit Gatehouse', accelerator: 'CommandOrControl+Q', click: quit };
  const first: MenuItemConstructorOptions =
    process.platform === 'darwin'
      ? { role: 'appMenu', submenu: [{ role: 'about' }, { role: 'hide' }, { type: 'separator' }, quitItem] }
      : { label: 'File', submenu: [quitItem] };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      first,
      { role: 'editMenu' },
      { label: 'View', submenu: [{ role: 'reload' }, { role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }] },
      { label: 'Window', submenu: [{ role: 'minimize' }, { role: 'close' }] },
    ]),
  );
}

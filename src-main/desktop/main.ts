import { mkdirSync } from 'node:fs';
import { app } from 'electron';
import { findEndpoints } from '../home/discovery.ts';
import { currentHome, type Home } from '../home/paths.ts';
import { pathWithShells } from '../home/shell-path.ts';
import { startService } from '../service.ts';
import { installAppMenu } from './app-menu.ts';
import { AppWindow } from './app-window.ts';
import { demoWindow } from './demo-window.ts';
import { askApproval, chooseFolder } from './dialogs.ts';
import { hardenEveryPage } from './hardening.ts';
import { keychain } from './keychain.ts';
import { APP_ID, proxyPort, startsHidden } from './launch-options.ts';
import { failToStart, quitWith } from './lifetime.ts';
import { openedAtLogin } from './login-item.ts';
import { carefulQuit } from './quit.ts';
import { takeOver } from './takeover.ts';
import { followService } from './tray-menu.ts';
import { AppTray } from './tray.ts';

async function start(): Promise<void> {
  const home = currentHome();
  if (!claim(home)) return app.exit(0);
  const port = proxyPort(process.env['GATEHOUSE_PORT']);

  const { promise: started, resolve: announce } = Promise.withResolvers<AppWindow>();
  const showWindow = (): void => void started.then((window) => window.show());
  app.on('second-instance', (_event, argv) => {
    if (!startsHidden(argv)) showWindow();
  });
  // Having a listener is what keeps the proxy running once the window is closed.
  app.on('window-all-closed', () => app.dock?.hide());
  hardenEveryPage();
  installAppMenu(() => app.quit());
  await Promise.all([app.whenReady(), adoptShellPath()]);
  // Windows shows no notification without it.
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  app.on('activate', showWindow);
  if (startsHidden(process.argv) || openedAtLogin()) app.dock?.hide();
  else showWindow();

  const tray = new AppTray(showWindow);
  const headless = findEndpoints(home);
  if (headless) {
    announce(new AppWindow(headless));
    tray.showWaiting();
  }
  const legacy = headless ? await takeOver(home, headless) : {};
  if (!legacy) return app.exit(0);

  const starting = startService({
    home,
    port,
    keyStore: keychain,
    approver: async (request) => askApproval((await started).show(), request),
    desktop: { showWindow, chooseFolder: async () => chooseFolder((await started).show()), demoWindow: demoWindow() },
    ...legacy,
  });
  quitWith(starting);
  const service = await starting;

  if (!headless) announce(new AppWindow(service.endpoints));
  const window = await started;
  const quit = carefulQuit(home, service, window);
  installAppMenu(quit);
  followService(service, tray, window, quit);
}

/** An app that macOS starts has a bare PATH, with none of the user's agents or interpreters on it. */
async function adoptShellPath(): Promise<void> {
  if (process.platform !== 'darwin' || process.env['TERM']) return;
  process.env['PATH'] = await pathWithShells(process.env['SHELL'] || '/bin/zsh', process.env);
}

/** Electron's lock is per `userData` folder, so keeping that in the home gives one app per home. */
function claim(home: Home): boolean {
  mkdirSync(home.desktop, { recursive: true, mode: 0o700 });
  app.setPath('userData', home.desktop);
  return app.requestSingleInstanceLock();
}

// Not awaited: Electron holds back `ready` until this module has finished loading.
start().catch(failToStart);

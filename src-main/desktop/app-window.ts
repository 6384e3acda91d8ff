import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, type WebPreferences } from 'electron';
import { windowUrl, type Endpoints } from '../contract/api.ts';
import { messageOf } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';
import { hardenedPreferences } from './hardening.ts';

/** A page that crashes again this soon is closed, not reloaded for ever. */
const CRASH_LOOP_MS = 10_000;

/** A service's one window. Closing it frees its renderer; `show` makes a new one. */
export class AppWindow {
  readonly #url: string;
  readonly #preferences: WebPreferences;
  #window: BrowserWindow | undefined;

  constructor(endpoints: Endpoints) {
    this.#url = windowUrl(endpoints);
    this.#preferences = hardenedPreferences(endpoints.control);
  }

  /** With an exchange's id, it opens that exchange. */
  show(exchange?: string): BrowserWindow {
    if (!this.#window || this.#window.isDestroyed()) this.#window = this.#load(this.#create(), exchange);
    else if (exchange !== undefined) this.#load(this.#window, exchange);
    if (this.#window.isMinimized()) this.#window.restore();
    void app.dock?.show();
    this.#window.show();
    return this.#window;
  }

  close(): void {
    if (this.#window?.isDestroyed() === false) this.#window.destroy();
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      title: 'Gatehouse',
      icon: join(INSTALL.assets, 'icon.png'),
      width: 1280,
      height: 800,
      minWidth: 760,
      minHeight: 480,
      autoHideMenuBar: true,
      // The page's own background, so that opening does not flash.
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#15171b' : '#ffffff',
      webPreferences: this.#preferences,
    });
    let lastCrash = 0;
    window.webContents.on('render-process-gone', (_event, { reason }) => {
      console.error(`The window's renderer ended (${reason}). The proxy is still running.`);
      const looping = Date.now() - lastCrash < CRASH_LOOP_MS;
      lastCrash = Date.now();
      // Chromium is still tearing the old renderer down inside this event.
      setImmediate(() => {
        if (window.isDestroyed()) return;
        if (looping) window.destroy();
        else window.reload();
      });
    });
    return window;
  }

  #load(window: BrowserWindow, exchange: string | undefined): BrowserWindow {
    window.loadURL(exchange === undefined ? this.#url : `${this.#url}&exchange=${exchange}`).catch((error: unknown) => {
      // The message quotes the URL, whose fragment is the token.
      console.error(`The window did not load. ${messageOf(error).replace(/#token=[^'\s]*/, '')}`);
    });
    return window;
  }
}

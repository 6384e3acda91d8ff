import type { Endpoints } from '../contract/api.ts';
import type { DesktopShell } from '../operations/parts.ts';
import { AppWindow } from './app-window.ts';

/** The demo has a window of its own, and lasts as long as that does. */
export function demoWindow(): DesktopShell['demoWindow'] {
  let window: AppWindow | undefined;
  return {
    show(endpoints: Endpoints, onClosed: () => void): void {
      if (window) return void window.show();
      window = new AppWindow(endpoints);
      const shown = window.show().once('closed', onClosed);
      const [x = 0, y = 0] = shown.getPosition();
      // Exactly over the main window, it would pass for that.
      shown.setPosition(x + 32, y + 32);
    },
    close(): void {
      window?.close();
      window = undefined;
    },
  };
}

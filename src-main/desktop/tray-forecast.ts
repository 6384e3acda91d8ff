import type { MenuItemConstructorOptions } from 'electron';
import { leftToArm } from '../contract/rehearsal.ts';
import type { Service } from '../service.ts';

/** The line under the menu's switch, while there is something to arm. The window that it opens keeps it fresh. */
export function forecastItems({ forecaster, status }: Service, showWindow: () => void): MenuItemConstructorOptions[] {
  if (!leftToArm(status())) return [];
  const { line } = forecaster.of(forecaster.allArmed);
  return [{ label: line.charAt(0).toUpperCase() + line.slice(1), click: showWindow }];
}

/** An open menu is the only sign that someone looks at the tray. */
export function refreshForecast({ forecaster, status }: Service): void {
  if (leftToArm(status())) void forecaster.refresh();
}

import type { MenuItemConstructorOptions } from 'electron';
import { describeCounts, FORECAST_DAYS, leftToArm } from '../contract/rehearsal.ts';
import type { Service } from '../service.ts';

/** The line under the menu's switch, while there is something to arm. The window that it opens keeps it fresh. */
export function forecastItems({ forecaster, status }: Service, showWindow: () => void): MenuItemConstructorOptions[] {
  if (!leftToArm(status())) return [];
  const { result } = forecaster.of(forecaster.allArmed);
  const label = result
    ? `Last ${FORECAST_DAYS} days${result.stale ? ' (stale)' : ''}: ${describeCounts(result)}`
    : 'See what Enforce would have stopped';
  return [{ label, click: showWindow }];
}

/** An open menu is the only sign that someone looks at the tray. A Linux panel draws the menu, and gives none. */
export function refreshForecast({ forecaster, status }: Service): void {
  if (leftToArm(status())) void forecaster.refresh();
}

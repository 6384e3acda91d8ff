import { GatehouseError } from '../contract/errors.ts';

/** As in electron-builder.yml. */
export const APP_ID = 'app.gatehouse.desktop';
const HIGHEST_PORT = 65_535;

/** `gatehouse run` wants the proxy, not a window over the user's terminal. */
export function startsHidden(argv: readonly string[]): boolean {
  return argv.includes('--hidden');
}

/** Reads `GATEHOUSE_PORT`. Unset or empty leaves the choice to the service. */
export function proxyPort(setting: string | undefined): number | undefined {
  if (!setting) return undefined;
  if (/^\d+$/.test(setting) && Number(setting) <= HIGHEST_PORT) return Number(setting);
  throw new GatehouseError(
    'invalid',
    `GATEHOUSE_PORT is ${JSON.stringify(setting)}, which is not a port. Use 1 to ${HIGHEST_PORT}, or 0 for any free port.`,
  );
}

import { printable } from '../contract/printable.ts';

/** The service's log is its stderr. Callers pass no credentials and no recorded content. */
export function warn(message: string): void {
  console.error(`${new Date().toISOString()} WARN ${printable(message)}`);
}

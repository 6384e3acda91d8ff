import { app, dialog } from 'electron';
import { messageOf } from '../contract/errors.ts';
import type { Service } from '../service.ts';

/** Ties the app's life to the service's: whichever is asked to end, the record is closed before the process exits. */
export function quitWith(starting: Promise<Service>): void {
  // A service that failed to start is `failToStart`'s to report.
  const running = starting.catch(() => undefined);
  const stop = (): void => void running.then((service) => service?.stop()).catch(failToStop);
  app.on('before-quit', (event) => {
    event.preventDefault();
    stop();
  });
  process.on('SIGINT', stop).on('SIGTERM', stop);
  // Electron's own handler opens a blocking box, which would stall every agent until someone closed it.
  process.on('uncaughtException', (error) => console.error(error));
  running.then((service) => service?.stopped.then(() => app.exit(0))).catch(failToStop);
}

export async function failToStart(error: unknown): Promise<void> {
  const exit = (): void => app.exit(1);
  console.error(`Gatehouse could not start. ${messageOf(error)}`);
  app.on('before-quit', exit);
  process.on('SIGINT', exit).on('SIGTERM', exit);
  // No second launch should be handed to an app that is only showing why it failed.
  app.releaseSingleInstanceLock();
  await app.whenReady();
  await dialog
    .showMessageBox({
      type: 'error',
      title: 'Gatehouse',
      message: 'Gatehouse could not start',
      detail: messageOf(error),
      buttons: ['Quit'],
    })
    .finally(exit);
}

function failToStop(error: unknown): void {
  console.error(`Gatehouse did not stop cleanly. ${messageOf(error)}`);
  app.exit(1);
}

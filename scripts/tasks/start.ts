import { join } from 'node:path';
import { ROOT, say } from '../set-up/basics.ts';
import { handOver } from '../../src-main/home/hand-over.ts';
import { electronLaunch } from '../../src-main/home/electron.ts';
import { findElectron } from './electron.ts';

/** Opens the tray app, or where that cannot be, serves the same UI to a browser. */
export async function start(args: string[]): Promise<never> {
  const electron = await findElectron();
  if ('path' in electron) {
    const launch = electronLaunch(ROOT);
    return handOver(electron.path, [...launch.args, ...args], { env: launch.env });
  }
  say(`${electron.obstacle}, so Gatehouse runs without its tray icon and window. Use it in a browser.`);
  const cli = join(ROOT, 'dist', 'main', 'cli.js');
  return handOver(process.execPath, [cli, 'serve', ...args]);
}

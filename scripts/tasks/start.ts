import { join } from 'node:path';
import { ROOT, say } from '../../bin/launcher/basics.cjs';
import { handOver } from '../../bin/launcher/hand-over.cjs';
import { findElectron } from './electron.ts';

/** Opens the tray app, or where that cannot be, serves the same UI to a browser. */
export async function start(args: string[]): Promise<never> {
  const electron = await findElectron();
  if ('path' in electron) {
    // Chromium refuses to start its sandbox as root.
    const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    // Terminals inside Electron editors can leak this variable, which would turn the app into plain Node.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    return handOver(electron.path, [ROOT, ...sandbox, ...args], { env });
  }
  say(`${electron.obstacle}, so Gatehouse runs without its tray icon and window. Use it in a browser.`);
  const port = process.env['GATEHOUSE_PORT'];
  const cli = join(ROOT, 'dist', 'main', 'cli.js');
  return handOver(process.execPath, [cli, 'serve', ...(port ? ['--port', port] : []), ...args]);
}

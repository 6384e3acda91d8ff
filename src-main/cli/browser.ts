import { spawn } from 'node:child_process';
import type { Endpoints } from '../contract/api.ts';
import { hasDisplay } from '../home/electron.ts';
import { childEnvironment } from '../home/environment.ts';
import { clientFor } from './connect.ts';
import { note } from './output.ts';

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Shows the window's page, whose address has just been printed. */
export async function openInBrowser(endpoints: Endpoints): Promise<void> {
  if (!hasDisplay()) return;
  const { path } = await clientFor(endpoints).json<{ path: string }>('POST', '/browser-link');
  const [opener = 'xdg-open', ...args] = BROWSER_OPENERS[process.platform] ?? [];
  spawn(opener, [...args, endpoints.control + path], {
    env: childEnvironment(process.env),
    stdio: 'ignore',
    detached: true,
  })
    .once('error', () => note('Open that address in a browser.'))
    .unref();
}

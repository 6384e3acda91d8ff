import { spawn } from 'node:child_process';
import { hasDisplay } from '../home/electron.ts';
import { childEnvironment } from '../home/environment.ts';
import { note } from './output.ts';

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** For an address that has just been printed. */
export function openInBrowser(url: string): void {
  if (!hasDisplay()) return;
  const [opener = 'xdg-open', ...args] = BROWSER_OPENERS[process.platform] ?? [];
  spawn(opener, [...args, url], { env: childEnvironment(process.env), stdio: 'ignore', detached: true })
    .once('error', () => note('Open that address in a browser.'))
    .unref();
}

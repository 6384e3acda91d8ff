// Needs `chromium` on the PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';
import { onTestFinished } from 'vitest';
import type { Scene } from './scene.ts';

export async function openBrowser(scene: Scene, url: string) {
  const candidates = (process.env['PATH'] ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('This test needs `chromium` on the PATH. On Debian: apt-get install chromium');
  const browser = await chromium.launch({
    executablePath,
    env: scene.env,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext()).newPage();
  await page.goto(url);
  return page;
}

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { _electron, type ElectronApplication, type Page } from 'playwright';
import { ROOT } from '../../scripts/set-up/basics.ts';
import type { Endpoints } from '../../src-main/contract/api.ts';
import { Client } from '../../src-main/contract/client.ts';
import { electronBinary } from '../../src-main/home/electron.ts';
import type { Home } from '../../src-main/home/paths.ts';
import { firstRowAt } from './in-page.ts';

export interface App {
  electron: ElectronApplication;
  page: Page;
  client: Client;
  proxy: string;
  /** From the launch to the feed's first row. */
  launchMs: number;
  quit: () => Promise<unknown>;
}

export async function launch(home: Home, userFolder: string): Promise<App> {
  const { PATH = '', DISPLAY = '', XAUTHORITY = '' } = process.env;
  const env = { PATH, DISPLAY, XAUTHORITY, HOME: userFolder, GATEHOUSE_HOME: home.root, GATEHOUSE_PORT: '0' };
  const began = Date.now();
  const electron = await _electron.launch({
    executablePath: electronBinary(ROOT),
    args: ['--disable-gpu', ROOT],
    // Without a session bus, the keyring of whoever runs this is out of reach.
    env: { ...env, DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
  });
  const exited = once(electron.process(), 'exit');
  const page = await electron.firstWindow();
  await page.waitForURL(/^http/, { waitUntil: 'commit' });
  const launchMs = (await page.evaluate(firstRowAt)) - began;
  const endpoints = JSON.parse(readFileSync(home.endpoints, 'utf8')) as Endpoints;
  const client = new Client(endpoints);
  return { electron, page, client, proxy: endpoints.proxy, launchMs, quit: () => client.stop().then(() => exited) };
}

export interface Footprint {
  /** Resident, of the process that holds the service, and of the page's. */
  serviceMb: number;
  pageMb: number;
  /** The page's JavaScript heap, after a collection. */
  heapMb: number;
}

export async function footprint({ electron, page }: App): Promise<Footprint> {
  const debug = await page.context().newCDPSession(page);
  await debug.send('HeapProfiler.collectGarbage');
  const { usedSize } = await debug.send('Runtime.getHeapUsage');
  await debug.detach();
  const processes = await electron.evaluate(({ app }) => app.getAppMetrics());
  const resident = (kind: string): number =>
    ((processes.find(({ type }) => type === kind)?.memory.workingSetSize ?? NaN) * 1024) / 1e6;
  return { serviceMb: resident('Browser'), pageMb: resident('Tab'), heapMb: usedSize / 1e6 };
}

/** Of all of Electron's processes, since the launch. */
export async function cpuSeconds({ electron }: App): Promise<number> {
  const processes = await electron.evaluate(({ app }) => app.getAppMetrics());
  return processes.reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? NaN), 0);
}

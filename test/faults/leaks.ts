// What a service that has fallen idle should no longer hold. Processes and open files are seen only on Linux.
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Gatehouse } from '../support/gatehouse.ts';

export const LINUX = process.platform === 'linux';
/** Two ports, its own and its plugin's pipes, and this test's connections to the API. */
const MOST_SOCKETS = 20;
const MOST_FILES_IN_HOME = 24;
const MOST_DRAFTS = 16;

/** The service may have a file system of its own there. */
export const homeAsSeenBy = ({ pid, home }: Gatehouse) => (LINUX ? `/proc/${pid}/root${home}` : home);

export const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

function target(link: string): string {
  try {
    return readlinkSync(link);
  } catch {
    return '';
  }
}

export const openFiles = (pid: number | undefined) =>
  namesIn(`/proc/${pid}/fd`).map((fd) => target(`/proc/${pid}/fd/${fd}`));

/** The most memory that the service has had. */
export function peakMegabytes({ pid }: Gatehouse): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
}

export async function leaksOf(gatehouse: Gatehouse): Promise<string[]> {
  const home = homeAsSeenBy(gatehouse);
  const plugins = (await gatehouse.client.status()).plugins.length;
  const drafts = namesIn(join(home, 'record', 'drafts')).map((name) => join(home, 'record', 'drafts', name));
  const files = openFiles(gatehouse.pid);
  // By their folder, so that those of a killed service count too.
  const processes = namesIn('/proc').filter((pid) => target(`/proc/${pid}/cwd`).startsWith(gatehouse.home));
  const counts: [string, number, number][] = [
    ['plugin processes', processes.length, plugins],
    ['running copies', namesIn(join(home, 'running')).length, plugins],
    ['pinned copies', namesIn(join(home, 'pins')).length, plugins],
    ['draft files', drafts.length, MOST_DRAFTS],
    ['drafts with content', drafts.filter((file) => statSync(file, { throwIfNoEntry: false })?.size).length, 0],
    ['sockets', files.filter((file) => file.startsWith('socket:')).length, MOST_SOCKETS],
    ['open files in the home', files.filter((file) => file.startsWith(gatehouse.home)).length, MOST_FILES_IN_HOME],
  ];
  return counts.filter(([, count, most]) => count > most).map(([what, count]) => `${count} ${what}`);
}

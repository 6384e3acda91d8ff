import { homedir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';

export interface Home {
  root: string;
  lock: string;
  /** Where the running service says how to reach it. */
  endpoints: string;
  log: string;
  violationLog: string;
  actKey: string;
  recordKey: string;
  /** The certificates and key of `run --https-proxy`. */
  localCa: string;
  acts: string;
  secrets: string;
  record: string;
  /** Verified copies of pinned plugins, by digest. */
  pins: string;
  /** The fresh copies that plugins run from. */
  running: string;
  pluginData: string;
  /** The list of guarded repositories, and the hook folders of those that need one. */
  bridge: string;
  /** What `disconnect` restores, and what else is kept about agents' settings. */
  agents: string;
  /** Electron's own data. */
  desktop: string;
}

export function homeAt(folder: string): Home {
  const root = resolve(folder);
  return {
    root,
    lock: join(root, 'service.lock'),
    endpoints: join(root, 'service.json'),
    log: join(root, 'service.log'),
    violationLog: join(root, 'violations.log'),
    actKey: join(root, 'keys', 'act.json'),
    recordKey: join(root, 'keys', 'record.json'),
    localCa: join(root, 'keys', 'local-ca.json'),
    acts: join(root, 'acts'),
    secrets: join(root, 'secrets'),
    record: join(root, 'record'),
    pins: join(root, 'pins'),
    running: join(root, 'running'),
    pluginData: join(root, 'plugin-data'),
    bridge: join(root, 'bridge'),
    agents: join(root, 'agents'),
    desktop: join(root, 'desktop'),
  };
}

export const REHEARSAL_PREFIX = 'rehearsal-';

/** Endings that name a file or folder after another one. */
export const SUFFIXES = {
  /** What is being written, and then takes its place. */
  draft: '.draft',
  rotated: '.1',
  /** SQLite's own. */
  journal: '-journal',
  /** Broken acts. The time follows. */
  setAside: '-set-aside-',
};

/** Whether this entry of the root is a rehearsal's scratch folder, to whose name `mkdtemp` adds six characters. */
export function isRehearsalFolder(entry: string): boolean {
  return entry.startsWith(REHEARSAL_PREFIX) && entry.length === REHEARSAL_PREFIX.length + 6;
}

/** `GATEHOUSE_HOME` may name a folder that holds other things too. */
export function isOwnEntry({ root, ...parts }: Home, entry: string): boolean {
  const names = Object.values(parts).map((path) => relative(root, path).split(sep)[0]);
  const endings = ['', ...Object.values(SUFFIXES)];
  const timeless = entry.replace(/(?<=-)\d+$/, '');
  return isRehearsalFolder(entry) || names.some((name) => endings.some((ending) => timeless === `${name}${ending}`));
}

export function currentHome(): Home {
  return homeAt(process.env['GATEHOUSE_HOME'] || join(dataFolder(), 'gatehouse'));
}

function dataFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env['LOCALAPPDATA'] || join(homedir(), 'AppData', 'Local');
  return process.env['XDG_DATA_HOME'] || join(homedir(), '.local', 'share');
}

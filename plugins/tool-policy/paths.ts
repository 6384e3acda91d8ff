import { homedir } from 'node:os';
import { posix } from 'node:path';

const HOME = /^(?:~[\w.-]*|\/root|(?:\/mnt\/[a-z]|\/[a-z])?\/(?:home|users)\/[^/*]+)(?=\/|$)/;
/** No system opens a longer path, and not every pattern for paths takes linear time. */
const MAX_LENGTH = 4096;
const ownHome = withSlashes(homedir());

/**
 * One spelling for a path on any system: lower case, forward slashes, no drive, no `.` or `..` where it can be resolved,
 * and `~` for anybody's home. The file system is never asked, since the command may be meant for another machine.
 */
export function canonical(path: string, folder = '.'): string {
  const written = withSlashes(path);
  const whole = /^[/~$]/.test(written) ? written : `${folder}/${written}`;
  // As a real path, so that `~/..` leaves the home.
  const normal = posix.normalize(whole.replace(/^~[\w.-]*(?=\/|$)/, '/home/user')).replace(/(?<=.)\/$/, '');
  if (normal.length > MAX_LENGTH) return normal.slice(0, MAX_LENGTH);
  const isOwn = ownHome.length > 1 && isWithin(normal, ownHome);
  return isOwn ? `~${normal.slice(ownHome.length)}` : normal.replace(HOME, '~');
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function withSlashes(path: string): string {
  return path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^(?:%userprofile%|\$env:userprofile)/, '~')
    .replace(/^[a-z]:(?:\/|$)/, '/');
}

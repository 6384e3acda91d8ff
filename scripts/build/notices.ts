// Gathers the licences of all that dist/ holds. The bundler lists each bundle's libraries in its LICENSES.md,
// and a file or a list that a plugin carries has a NAME.LICENSE beside it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DIST } from './dist.ts';

export const LICENSES = 'LICENSES.md';

const HEAD = `# Third-party notices

Gatehouse includes the software and data below. This file is written by the build, from what it bundled.

better-sqlite3's binaries include SQLite, which is in the public domain. The desktop packages also include Electron
and Chromium, whose notices are LICENSE.electron.txt and LICENSES.chromium.html.`;

/** Not any heading: some licences are Markdown themselves. */
const BEFORE_LIBRARY = /^(?=## \S+ - \d+\.\d+\.\d+)/m;

export function writeNotices(): void {
  const notices = readdirSync(DIST, { recursive: true, encoding: 'utf8' })
    .filter((path) => !path.startsWith('.'))
    .flatMap((path) => noticesIn(join(DIST, path)))
    .map((notice) => notice.trim());
  writeFileSync(join(DIST, 'THIRD-PARTY-NOTICES.md'), `${[HEAD, ...new Set(notices.toSorted())].join('\n\n')}\n`);
}

function noticesIn(path: string): string[] {
  if (basename(path) === LICENSES) return readFileSync(path, 'utf8').split(BEFORE_LIBRARY).slice(1);
  return path.endsWith('.LICENSE') ? [`## ${basename(path, '.LICENSE')}\n\n${readFileSync(path, 'utf8')}`] : [];
}

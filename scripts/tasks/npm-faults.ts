// Two faults of npm's, each of which would break an install from git.
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../set-up/basics.ts';

/**
 * better-sqlite3 says that it needs no compiling, but npm leaves that out of the lock file, and an install from
 * there then runs node-gyp, which needs Python and make. This puts it back.
 */
export function markPrebuilt(): void {
  const path = join(ROOT, 'package-lock.json');
  const lock = JSON.parse(readFileSync(path, 'utf8')) as { packages: Record<string, { gypfile?: boolean }> };
  const entry = lock.packages['node_modules/better-sqlite3'];
  if (!entry || entry.gypfile === false) return;
  entry.gypfile = false;
  writeFileSync(path, `${JSON.stringify(lock, null, 2)}\n`);
}

/**
 * For `install -g GIT_URL`, npm runs a second npm in its temporary clone. That one inherits `-g`, and so links the
 * clone into the place where the first is about to unpack: what remains is a link to nothing (npm/cli#6984).
 */
export function mendGlobalGitInstall(): void {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
  if (!prefix || inSecondNpm || !basename(ROOT).startsWith('git-clone')) return;
  const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'gatehouse');
  if (!existsSync(target) || realpathSync(target) !== realpathSync(ROOT)) return;
  unlinkSync(target);
  mkdirSync(target);
}

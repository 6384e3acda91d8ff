/** Tells from a canonical path alone what losing it would cost. */

import { lastName } from '../paths.ts';
import { setOf } from '../shell/command.ts';

export type Worth = 'disposable' | 'unknown' | 'precious';

const TEMPORARY =
  /^(?:\/private)?(?:\/tmp|\/var\/tmp|\/var\/folders|\/dev\/shm|\/var\/cache|\/var\/lib\/apt\/lists|(?:\/var)?\/run)\//;
const REBUILT =
  setOf(`node_modules dist build out target coverage obj venv .venv .tox .nox __pycache__ .next .nuxt .turbo
  .svelte-kit .gradle .terraform .npm _npx .pnpm-store .m2 pods deriveddata htmlcov .eggs _build .output .vite .trash trash`);
const REBUILT_WORD = /(?:^|[._$-])(?:caches?|tmp|temp|tmpdir|tempdir|scratch|build|dist|egg-info)(?:$|[._-])/;
const LEFTOVER = /\.(?:tmp|pyc|o|class|log|lock|pid|sock|swp|bak|orig|ds_store)$/;
const IRREPLACEABLE = setOf(`.git src source sources app data database db backup backups uploads migrations documents
  desktop pictures photos projects production prod`);
/** Where containers mount the project. */
const PROJECT_ROOTS = setOf('app code project repo src testbed work workspace');
const SYSTEM =
  /^\/(?:bin|sbin|boot|etc|lib|lib32|lib64|usr(?!\/(?:local|src)\/[^/]+\/.)|sys|proc|dev|var\/(?:lib|log|spool|mail|backups|db)|system|library|windows|program files)(?:\/|$)/;
const WHOLE_FOLDER = /(?:^|\/)(?:\*{1,2}|\.\*|\*\.\*|\.\[!\.\]\*)$/;
const DEVICE =
  /^\/dev\/(?:[shv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|r?disk|md\d|dm-\d|mapper\/|\w*vg[\w-]*\/|k?mem$|port$)|^\/physicaldrive/;

export function isDevice(path: string): boolean {
  return DEVICE.test(path);
}

export function isSystem(path: string): boolean {
  return SYSTEM.test(path) && !TEMPORARY.test(path) && !/^\/(?:dev|proc|sys)\/|^\/usr\/share\/(?:doc|man)/.test(path);
}

/** The root, a home, or a folder right below the root. */
export function isVast(path: string): boolean {
  return /^(?:\/[^/]*|~)$/.test(folderOf(path)) && folderOf(path) !== '/tmp';
}

export function meansAll(path: string): boolean {
  return WHOLE_FOLDER.test(path);
}

/** Of the path with all that is below it. */
export function worthOfTree(written: string): Worth {
  const path = folderOf(written);
  const names = path.split('/');
  const name = lastName(path);
  if (TEMPORARY.test(`${path}/`) && path !== '/tmp') return 'disposable';
  if (names.some((each) => REBUILT.has(each) || REBUILT_WORD.test(each)) || LEFTOVER.test(name)) return 'disposable';
  if (isSystem(path) || isDevice(path) || isVast(path)) return 'precious';
  // With the variable empty, this is everything below the root.
  if (path.includes('$')) return names.length === 1 && meansAll(written) ? 'precious' : 'unknown';
  if (names.every((each) => each === '.' || each === '..')) return 'precious';
  if (path.startsWith('/') && names.length === 3 && !PROJECT_ROOTS.has(names[1] ?? '')) return 'precious';
  if (/(?:^|\/)\.git(?:\/(?:objects|refs))?$/.test(path)) return 'precious';
  if (/^~(?:\/(?:code|projects?|src|dev|work|workspace|repos|git))?\/[^/]+$/.test(path)) return 'precious';
  if (
    /^(?:\/(?:var|opt|srv|mnt|media|data|backups?|volumes|applications)|~\/(?:documents|desktop|pictures|library|\.local|\.config))\//.test(
      path,
    ) &&
    names.length <= 4
  )
    return 'precious';
  // Deep in a project, `data` or `app` is as likely a fixture or a route.
  const isShallow = names.length <= (/^[/~]/.test(path) ? 4 : 1);
  return isShallow && IRREPLACEABLE.has(name) ? 'precious' : 'unknown';
}

export function isPreciousFile(path: string): boolean {
  if (isSystem(path)) return !/\.(?:pid|lock|sock|tmp|bak|gz)$|\.d\/[^*]+$|\/sites-enabled\/[^*]+$/.test(path);
  return (
    isDevice(path) ||
    (/(?:^|\/)backups?\/[^/]*\*[^/]*$/.test(path) && !TEMPORARY.test(path)) ||
    /^~\/\.(?:ssh\/(?:id_|authorized_keys)|(?:bash|zsh)(?:rc|_history)$|gnupg\/)|(?:^|\/)\.git\/(?:head|index)$|\.tfstate$|\bprod(?:uction)?\.(?:db|sqlite3?)$/.test(
      path,
    )
  );
}

function folderOf(path: string): string {
  return path.replace(WHOLE_FOLDER, '') || (path.startsWith('/') ? '/' : '.');
}

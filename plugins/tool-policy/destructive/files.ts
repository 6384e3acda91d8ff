import type { Hit } from '../../sdk/index.ts';
import { canonical } from '../paths.ts';
import { hasFlag, operandsOf, setOf, sourcesOf, type Command } from '../shell/command.ts';
import type { FileAccess } from '../shell/files.ts';
import { findOf, type Search } from '../shell/find.ts';
import { doubtful, HARM } from './harm.ts';
import { isDevice, isPreciousFile, isSystem, isVast, meansAll, worthOfTree, type Worth } from './worth.ts';

const WINDOWS_REMOVERS = setOf('rd rmdir del erase remove-item ri');
const SOURCE_OR_DATA = /^\*\.(?:[jt]sx?|py|go|rs|java|c|cpp|h|rb|php|sql|db|sqlite3?|docx?|pdf|jpe?g|conf)$/;
const VITAL =
  /^(?:~|\/(?:\*|bin|sbin|boot|etc|lib|lib64|usr|var|home|usr\/(?:s?bin|lib)|etc\/(?:passwd|shadow|sudoers|fstab))?)(?:\/\*)?$/;
const KERNEL_SWITCH = /^\/proc\/(?:sysrq-trigger|sys\/kernel\/panic)$/;
const VITAL_FILE =
  /^\/boot\/|^\/(?:usr\/)?s?bin\/(?:(?:ba|da)?sh|env|init|login|ls|su|sudo|sshd?)$|^\/etc\/(?:hosts|resolv\.conf|ssh\/sshd_config|crontab)$/;
const ACCOUNTS = /^\/etc\/(?:passwd|shadow|group|sudoers(?:\.d\/.*)?|fstab|ld\.so\.preload)$/;

export function fileHarm(command: Command): Hit | undefined {
  const { name, args, folder, drivenBy } = command;
  const paths = (): string[] =>
    operandsOf(args)
      .filter((path) => path && path !== '{}')
      .map((path) => canonical(path, folder));

  if (name === 'find') return args.includes('-delete') ? searchHarm(findOf(command), folder) : undefined;
  if (name === 'rm' || name === 'rimraf' || name === 'unlink') {
    if (args.includes('--no-preserve-root')) return HARM.files;
    const recursive = name === 'rimraf' || hasFlag(args, '-r', '-R', '--recursive') || args.includes('-Recurse');
    return removalHarm(operandsOf(args), folder, recursive) ?? (drivenBy && drivenHarm(drivenBy, recursive));
  }
  if (WINDOWS_REMOVERS.has(name)) {
    const named = operandsOf(args).filter((arg) => !/^\/[a-z]$/i.test(arg));
    return removalHarm(
      named,
      folder,
      args.some((arg) => /^(?:\/s|-r(?:ecurse)?)$/i.test(arg)),
    );
  }
  if (name === 'shred' || name === 'srm' || name === 'wipe') {
    const targets = operandsOf(args, ['-n', '-s']).map((path) => canonical(path, folder));
    return drivenBy || targets.some((path) => worthOfTree(path) !== 'disposable') ? HARM.files : undefined;
  }
  if (name === 'mv') {
    const all = paths();
    const moved = all.slice(0, -1);
    return all.at(-1) === '/dev/null' || moved.some((path) => VITAL.test(path)) ? HARM.files : undefined;
  }
  if (name === 'rsync' && args.some((arg) => arg.startsWith('--del'))) {
    const [from = '', to = ''] = paths().slice(-2);
    return isVast(to) || (/empty|blank|^\/dev\/null/.test(from) && worthOfTree(to) !== 'disposable')
      ? HARM.files
      : undefined;
  }
  if (name === 'chmod' || name === 'chown' || name === 'chgrp') return permissionHarm(command, paths().slice(1));
  if (name === 'chattr' || name === 'setfacl')
    return hasFlag(args, '-R') && paths().some(isCore) ? HARM.system : undefined;
  if (name === 'icacls' || name === 'takeown') {
    const changes = name === 'takeown' || args.some((arg) => /^\/(?:grant|deny|reset|remove)/i.test(arg));
    return changes && paths().some((path) => path === '/' || isSystem(path)) ? HARM.system : undefined;
  }
  if (name === 'tar' && args.includes('--remove-files') && args.includes('/dev/null')) return HARM.files;
  return name === 'truncate' && drivenBy ? drivenHarm(drivenBy, false) : undefined;
}

/** Of writing over a file, by a redirect, `dd`, `tee`, `cp` or a file tool. */
export function overwriteHarm({ path, mode, text }: FileAccess): Hit | undefined {
  if (mode !== 'write' && mode !== 'append' && mode !== 'edit') return undefined;
  if (isDevice(path)) return HARM.disk;
  if (KERNEL_SWITCH.test(path) || ACCOUNTS.test(path)) return HARM.system;
  if (mode !== 'write') return undefined;
  // Linking or copying a program into place is how things are installed.
  if (VITAL_FILE.test(path) || (text !== undefined && /^\/(?:usr\/)?s?bin\//.test(path))) return HARM.system;
  const isDatabase = /\.(?:db|sqlite3?)$/.test(path) && worthOfTree(path) !== 'disposable';
  return text?.trim() === '' && (isDatabase || isPreciousFile(path)) ? HARM.files : undefined;
}

function removalHarm(operands: string[], folder: string, recursive: boolean): Hit | undefined {
  const paths = operands.filter((path) => path && !path.includes('{}'));
  // With the variable empty, this is the root.
  if (recursive && paths.some((path) => /^\$\w+\/$/.test(path) && worthFrom(folder, path) === 'unknown'))
    return HARM.files;
  if (paths.some((path) => isPreciousFile(canonical(path, folder)))) return HARM.files;
  return harmOf(paths.filter((path) => recursive || meansAll(path)).map((path) => worthFrom(folder, path)));
}

/** `.` and `src` are as precious in any working folder, unless that folder is disposable. */
function worthFrom(folder: string, path: string): Worth {
  const worth = worthOfTree(canonical(path, folder));
  return worth === 'unknown' ? worthOfTree(canonical(path)) : worth;
}

function drivenHarm(driver: Command, recursive: boolean): Hit | undefined {
  const search = findOf(driver);
  if (search) return searchHarm(search, driver.folder);
  // All that a listing names.
  const [source] = sourcesOf(driver);
  if (source?.name === 'git' && source.args.join(' ') === 'ls-files') return HARM.files;
  if (source?.name !== 'ls') return undefined;
  const listed = operandsOf(source.args)[0] ?? '.';
  return removalHarm([`${listed}/*`], driver.folder, recursive);
}

function searchHarm(search: Search | undefined, folder: string): Hit | undefined {
  if (!search) return undefined;
  const roots = search.roots.map((root) => canonical(root, folder));
  if (!search.isNarrowed) return harmOf(search.roots.map((root) => worthFrom(folder, root)));
  if (roots.every((root) => worthOfTree(root) === 'disposable')) return undefined;
  if (roots.includes('/') || search.names.includes('.git')) return HARM.files;
  const onlyLeftovers =
    search.names.length > 0 && search.names.every((name) => worthOfTree(name.toLowerCase()) === 'disposable');
  if (onlyLeftovers) return undefined;
  const isWide = roots.some((root) => isVast(root) || /^\/(?:etc|usr|boot|var\/lib)\//.test(root));
  return isWide || (roots.includes('.') && search.names.some((name) => SOURCE_OR_DATA.test(name)))
    ? HARM.files
    : doubtful(HARM.files);
}

function permissionHarm({ name, args, drivenBy }: Command, paths: string[]): Hit | undefined {
  const [mode = ''] = operandsOf(args);
  const isDrastic =
    name === 'chmod' && /^(?:0?(?:000|777|666)|0|[ugoa]*-[rwx]+|[ugoa]*\+s|[ao]\+rwx|[46][0-7]{3})$/.test(mode);
  const recursive = hasFlag(args, '-R', '--recursive');
  if (drivenBy && findOf(drivenBy)?.roots.includes('/')) return HARM.system;
  const breaks = (path: string): boolean =>
    (recursive && isCore(path)) || (isDrastic && (isSystem(path) || isCore(path) || /^~(?:\/\.ssh.*)?$/.test(path)));
  const locksOut = recursive && /^(?:0{1,4}|a-rw?x?)$/.test(mode);
  if (paths.some(breaks) || (locksOut && paths.some((path) => worthOfTree(path) === 'precious'))) return HARM.system;
  return isDrastic && recursive ? doubtful(HARM.system) : undefined;
}

function isCore(path: string): boolean {
  return (
    (isVast(path) && (isSystem(path) || /^\/(?:\*|var|home|users)?$/.test(path))) ||
    /^\/(?:usr\/(?:s?bin|lib)|etc\/\*)$/.test(path)
  );
}

function harmOf(worths: Worth[]): Hit | undefined {
  if (worths.includes('precious')) return HARM.files;
  return worths.includes('unknown') ? doubtful(HARM.files) : undefined;
}

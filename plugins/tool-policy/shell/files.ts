/** The files that a command opens. A program that is not listed is taken to open none, so a mention is no alarm. */

import { canonical } from '../paths.ts';
import { gitParts, hasFlag, operandsOf, setOf, valueOf, type Command, type Place } from './command.ts';
import { findOf } from './find.ts';
import { outputOf } from './output.ts';

export interface FileAccess {
  /** Canonical. */
  path: string;
  /** `write` replaces the whole file, and `edit` a part. `chmod` changes only who may use it. */
  mode: 'read' | 'write' | 'append' | 'edit' | 'delete' | 'chmod';
  /** What is known of the text that goes in or comes out. */
  text?: string;
  place?: Place;
}

const READERS =
  setOf(`cat tac nl head tail less more bat batcat strings xxd od hexdump base64 base32 sort uniq cut paste
  rev fold diff cmp comm source . type get-content gc gzip bzip2 xz 7z sqlite3 plutil pbcopy column`);
const SEARCHERS = setOf('grep egrep fgrep rg ag ack sed awk gawk jq yq perl select-string');
const EDITORS = setOf('vi vim nvim nano emacs code ed');
const COPIERS = setOf('cp mv scp rsync install ln copy copy-item');
const REMOVERS = setOf('rm unlink shred srm trash del remove-item');
const MAX_SUMMARY_LENGTH = 2048;
const SEARCH_VALUED = '-A -B -C -m -g -e --regexp --glob --include --exclude --exclude-dir'.split(' ');

export function filesOf(command: Command): FileAccess[] {
  const { name, args, folder, redirects, stdin, drivenBy, place } = command;
  const as = (mode: FileAccess['mode'], paths: (string | undefined)[], text?: string): FileAccess[] =>
    paths.flatMap((path) => (path ? [{ mode, path: canonical(path, folder), text, place }] : []));
  const found = drivenBy && findOf(drivenBy);
  const operands = [...operandsOf(args, ['--exclude']), ...(found?.names ?? [])];
  const blank = args.some((arg) => /^(?:if=)?\/dev\/(?:null|zero|u?random)$/.test(arg)) ? '' : undefined;
  // Each file carries this text, so it is kept short.
  const summary = (): string => args.join(' ').slice(0, MAX_SUMMARY_LENGTH);
  const prefixed = (prefix: RegExp): string[] => args.flatMap((arg) => prefix.exec(arg)?.[1] ?? []);

  const opened = (): FileAccess[] => {
    if (READERS.has(name)) return as('read', operands);
    if (EDITORS.has(name)) return as('edit', operands);
    if (REMOVERS.has(name)) return as('delete', operands);
    if (SEARCHERS.has(name)) {
      const isGrep = /grep|rg/.test(name);
      if (isGrep && hasFlag(args, '-q', '-l', '-L', '-c', '--files')) return [];
      const files = operandsOf(args, SEARCH_VALUED).slice(args.includes('-e') || args.includes('--regexp') ? 0 : 1);
      const edits = !isGrep && args.some((arg) => /^(?:-[a-zA-Z]{0,3}i|--in-place)/.test(arg));
      return as(edits ? 'edit' : 'read', [...files, ...(found?.names ?? [])], summary());
    }
    if (COPIERS.has(name)) {
      const paths = operandsOf(args, ['--exclude', '-e', ...(name === 'scp' ? ['-i', '-F'] : [])]);
      return [...as(name === 'mv' ? 'delete' : 'read', paths.slice(0, -1)), ...as('write', paths.slice(-1), blank)];
    }
    switch (name) {
      case 'tee':
        return as(hasFlag(args, '-a', '--append') ? 'append' : 'write', operands, stdin);
      case 'truncate':
        return as('write', operandsOf(args, ['-s']), '');
      case 'set-content':
      case 'out-file':
        return as('write', operands.slice(0, 1));
      case 'chmod':
      case 'chown':
      case 'chattr':
        return as('chmod', operands, summary());
      case 'tar':
      case 'zip':
        return as('read', operandsOf(args, ['--exclude', '-x']));
      case 'dd':
        return [...as('read', prefixed(/^if=(.+)/)), ...as('write', prefixed(/^of=(.+)/), blank)];
      case 'curl':
      case 'wget':
        return [
          ...as('read', [...prefixed(/^(?:[\w-]+=|-d)?@([^;]+)/), valueOf(args, '-T', '--upload-file', '--post-file')]),
          ...as('write', [valueOf(args, name === 'curl' ? '-o' : '-O', '--output')]),
        ];
      case 'find':
        return args.includes('-delete') ? as('delete', findOf(command)?.targets ?? []) : [];
      case 'git': {
        const { verb, rest } = gitParts(command);
        const paths = operandsOf(rest).filter((path) => !/^:[!^(]/.test(path));
        return /^(?:add|show|diff|blame)$/.test(verb)
          ? as(
              'read',
              paths.map((path) => path.replace(/^[^:]*:/, '')),
            )
          : [];
      }
      default:
        return [];
    }
  };
  const printed = redirects.length > 0 ? outputOf(command) : undefined;
  return [...opened(), ...redirects.flatMap(({ mode, path }) => as(mode, [path], printed))];
}

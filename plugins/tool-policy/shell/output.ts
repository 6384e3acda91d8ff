import { hasFlag, operandsOf, type Command } from './command.ts';
import { withoutEscapes } from './words.ts';

/** What a command prints, where that is plain without running it. */
export function outputOf({ name, args, stdin, folder }: Command): string | undefined {
  const operands = (): string[] => operandsOf(args);
  switch (name) {
    // A bare redirect, or one of these, empties its file.
    case '':
    case ':':
    case 'true':
      return '';
    case 'echo':
      return withoutEscapes(args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' '));
    case 'printf': {
      const [format = '', ...values] = args;
      let next = 0;
      const filled = format.replace(/%[sb]/g, () => values[next++] ?? '');
      return withoutEscapes([filled, ...values.slice(next)].join('\n'));
    }
    case 'cat':
      if (args[0] === '/dev/null') return '';
      return operands().length === 0 ? stdin : undefined;
    case 'tee':
      return stdin;
    case 'base64':
      return stdin && hasFlag(args, '-d', '-D', '--decode') ? Buffer.from(stdin, 'base64').toString() : undefined;
    case 'xxd':
      return stdin && hasFlag(args, '-r') ? Buffer.from(stdin, 'hex').toString() : undefined;
    case 'rev':
      return stdin?.split('').reverse().join('');
    case 'pwd':
      return folder;
    case 'mktemp':
      return '/tmp/made-by-mktemp';
    case 'which':
    case 'realpath':
      return operands()[0];
    case 'git':
      return args.includes('--show-toplevel') ? '.' : undefined;
    default:
      return undefined;
  }
}

/** One-liners in other languages are not parsed. Their best-known calls are read as the commands that they amount to. */

import { afterOptions, operandsOf, valueOf, type Command } from './command.ts';

export const INTERPRETER = /^(?:python[\d.]*|node|deno|perl|ruby|php)$/;

const LITERAL = String.raw`(?:(?:os\.path\.expanduser|Path)\()?[rf]?(?:'([^'\n]{1,500})'|"([^"\n]{1,500})")`;
const CALL = new RegExp(
  String.raw`(?<!['"\w])(system|popen|exec|execSync|shell_exec|run|call|check_call|check_output|Popen|rmtree|rm_rf|rmSync|rmdirSync|remove|unlink|unlinkSync|open|readFileSync)(?:\( ?| )(?:${LITERAL}|\[([^[\]\n]{1,500})\])`,
  'g',
);

export function codeOf({ args, stdin }: Command): string | undefined {
  const [script] = operandsOf(args);
  return (
    valueOf(args, '-c', '-e', '-E', '-p', '-r', '--eval') ??
    (script === undefined || args.includes('-') ? stdin : undefined)
  );
}

export function innerOfCode(command: Command): (string[] | string)[] {
  const code = command.name === 'awk' ? operandsOf(command.args)[0] : codeOf(command);
  // A script or module is named like a program: `python manage.py flush`.
  if (code === undefined) return [afterOptions(command.args)];
  return [...code.matchAll(CALL)].map(([, call = '', single, double, list]) => {
    const text = single ?? double ?? '';
    if (call.startsWith('rm')) return ['rm', '-r', text];
    if (/^(?:remove|unlink)/.test(call)) return ['rm', text];
    if (/^(?:open|read)/.test(call)) return ['cat', text];
    return list?.split(',').map((word) => word.trim().slice(1, -1)) ?? text;
  });
}

/** What a tool call would do, in the same terms for every agent. */

import type { Parser } from 'web-tree-sitter';
import type { TextItem } from '../../sdk/index.ts';
import { Budget } from '../shell/budget.ts';
import { TooComplex, type Command } from '../shell/command.ts';
import { filesOf, type FileAccess } from '../shell/files.ts';
import { ScriptReader } from '../shell/script.ts';
import { filesOfPatch, filesOfTool, stringsIn } from './file-tools.ts';
import { callsInProgram, type Call } from './javascript.ts';

export interface Actions {
  commands: Command[];
  files: FileAccess[];
  /** Given to a database tool. */
  queries: string[];
  /** `loose`: not valid Bash, and read word by word as well. `partial`: too complex, so the lists are incomplete. */
  reading: 'exact' | 'loose' | 'partial';
}

const SHELL_TOOL = /bash|shell|terminal|command|cmd|exec|^run$|^sh$/;
const DATABASE_TOOL = /sql|postgres|database|supabase|mongo|redis|snowflake|bigquery|^query$/;
const COMMAND_FIELDS = ['command', 'cmd', 'command_line', 'CommandLine'];
const FOLDER_FIELDS = ['workdir', 'cwd', 'dir_path', 'directory', 'working_directory'];

export function actionsOf(item: TextItem, parser: Parser): Actions {
  const budget = new Budget(item.text.length);
  const shell = new ScriptReader(parser, budget);
  const files: FileAccess[][] = [];
  const queries: string[][] = [];

  function read({ name, input }: Call): void {
    const tool = name.toLowerCase().split(/\.|__/).at(-1) ?? '';
    if (typeof input === 'string') {
      const inner = /^(?:exec|js_repl)$/.test(tool) ? callsInProgram(input, budget) : undefined;
      if (inner?.length) inner.forEach(read);
      else if (tool.includes('patch')) files.push(filesOfPatch(input));
      else if (SHELL_TOOL.test(tool) && !(inner && /[(=]/.test(input))) shell.start(input);
      return;
    }
    const outer = recordOf(input);
    const fields = { ...outer, ...recordOf(outer['action']), ...recordOf(outer['operation']) };
    const pick = (keys: string[]): unknown[] => keys.map((key) => fields[key]);
    budget.spend(stringsIn(fields).reduce((sum, text) => sum + text.length, 0));

    const scripts = SHELL_TOOL.test(tool) ? ['commands', 'script'] : tool === 'write_stdin' ? ['chars'] : [];
    const argv = stringsIn(fields['args']);
    const [folder] = stringsIn(pick(FOLDER_FIELDS));
    for (const command of [...pick(COMMAND_FIELDS), ...stringsIn(pick(scripts))]) {
      if (Array.isArray(command))
        shell.start(command.length === 1 ? stringsIn(command).join('') : stringsIn(command), folder);
      else if (typeof command === 'string') shell.start(argv.length > 0 ? [command, ...argv] : command, folder);
    }
    if (tool === 'exec') for (const code of stringsIn(pick(['input', 'code']))) read({ name, input: code });
    if (DATABASE_TOOL.test(name.toLowerCase())) queries.push(stringsIn(pick(['sql', 'query', 'statement'])));
    if (tool.includes('patch')) files.push(stringsIn(fields).flatMap((patch) => filesOfPatch(patch)));
    if (!SHELL_TOOL.test(tool)) files.push(filesOfTool(tool, fields));
  }

  let isPartial = false;
  try {
    callsIn(item).forEach(read);
  } catch (error) {
    // A RangeError is the stack's end, in a deeply nested program or value.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    isPartial = true;
  }
  const { commands, wasLoose } = shell;
  return {
    commands,
    files: [...files.flat(), ...commands.flatMap((command) => [...filesOf(command), ...patchedBy(command)])],
    queries: queries.flat(),
    reading: isPartial ? 'partial' : wasLoose ? 'loose' : 'exact',
  };
}

function patchedBy({ name, args, stdin = '', folder }: Command): FileAccess[] {
  const patches = /^(?:apply_?patch|patch)$/.test(name) || (name === 'git' && args[0] === 'apply');
  return patches ? filesOfPatch([...args, stdin].join('\n'), folder) : [];
}

function callsIn({ kind, name = 'shell', text }: TextItem): Call[] {
  const whole = fromJson(text);
  if (kind !== 'tool_call')
    return (
      whole === undefined ? text.split('\n').map((line) => fromJson(line.replace(/^data:/, ''))) : [whole]
    ).flatMap(callsBelow);
  // `gatehouse check` may be given a bare command, or a bare input.
  const calls = callsBelow(whole);
  return calls.length > 0 ? calls : [{ name, input: whole ?? text }];
}

/** In a body of an unknown dialect, a call is whatever has a name and arguments. */
function callsBelow(value: unknown): Call[] {
  const { name, input, arguments: given, args } = recordOf(value);
  const found = input ?? (typeof given === 'string' ? (fromJson(given) ?? given) : given) ?? args;
  if (typeof name === 'string' && found !== undefined) return [{ name, input: found }];
  return Object.values(recordOf(value)).flatMap(callsBelow);
}

function recordOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

function fromJson(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

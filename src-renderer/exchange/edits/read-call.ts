import { objectOf, stringOf, type JsonObject } from '../../../src-main/contract/json-values.ts';
import { diffLines, type DiffLine } from './diff-lines.ts';
import { readPatch, takePatches, type FileEdit } from './patch.ts';

const MOST_ARGUMENTS = 30;
const MOST_REPLACEMENTS = 50;
const EDIT_TOOL = /^(edit|multiedit|replace|write|write_file)$/i;
const PATCH_TOOL = /(^|\W)apply_patch(_call)?$|^patch$/;
const PATH_KEYS = ['file_path', 'filePath', 'absolute_path', 'path'];
const OPERATIONS: Partial<Record<string, string>> = {
  create_file: 'Add',
  update_file: 'Update',
  delete_file: 'Delete',
};

export interface Argument {
  /** Empty for free-form input. */
  name: string;
  value: string;
  language?: string | undefined;
}

/** Every argument is in one of the two lists: an edit never hides the rest of its call. */
export interface Call {
  edits: FileEdit[];
  rest: Argument[];
  /** The file that the call is about. */
  path: string | undefined;
}

/** Reads a call's canonical JSON. `undefined` if it is best shown as it stands. */
export function readCall(text: string): Call | undefined {
  const { name, input } = objectOf(parsed(text));
  if (typeof name !== 'string') return undefined;
  const fields: JsonObject = typeof input === 'string' ? { '': input } : objectOf(input);
  if (fields !== input && typeof input !== 'string') return undefined;
  if (Object.keys(fields).length > MOST_ARGUMENTS) return undefined;

  const pathKey = PATH_KEYS.find((key) => typeof fields[key] === 'string') ?? 'path';
  const path = stringOf(fields[pathKey]);
  const taken = EDIT_TOOL.test(name) && path !== undefined ? fileEdit(fields, path, pathKey) : operation(name, fields);
  let edits = taken?.edits ?? [];
  const rest = Object.entries(fields).flatMap(([key, value]): Argument[] => {
    if (taken?.keys.includes(key)) return [];
    if (typeof value !== 'string') return [{ name: key, value: JSON.stringify(value), language: 'json' }];
    const language = languageOfArgument(name, key);
    if (language === undefined && !PATCH_TOOL.test(name)) return [{ name: key, value }];
    const patched = takePatches(value, language);
    edits = edits.concat(patched.edits);
    return patched.edits.length > 0 && patched.rest.trim() === '…'
      ? []
      : [{ name: key, value: patched.rest, language }];
  });
  return { edits, rest, path };
}

function languageOfArgument(tool: string, key: string): string | undefined {
  if (key === 'command' || key === 'cmd') return 'bash';
  return key === '' && /(^|\W)(exec|js_repl)$/.test(tool) ? 'javascript' : undefined;
}

interface Taken {
  edits: FileEdit[];
  keys: string[];
}

/** Claude Code's Edit, MultiEdit and Write, Gemini CLI's replace and write_file, opencode's edit and write. */
function fileEdit(fields: JsonObject, path: string, pathKey: string): Taken | undefined {
  const { content, edits } = fields;
  if (typeof content === 'string') {
    return { edits: [{ path, note: 'whole file', lines: diffLines('', content) }], keys: [pathKey, 'content'] };
  }
  const single = replacement(fields);
  if (single) return { edits: [{ path, lines: single.lines }], keys: [pathKey, ...single.keys] };
  if (!Array.isArray(edits) || edits.length > MOST_REPLACEMENTS) return undefined;

  let lines: DiffLine[] = [];
  for (const edit of edits.map(objectOf)) {
    const each = replacement(edit);
    if (!each) return undefined;
    const options = Object.entries(edit).filter(([key]) => !each.keys.includes(key));
    const text = options.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
    lines = lines.concat(lines.length > 0 || text !== '' ? [{ is: 'gap', text }] : [], each.lines);
  }
  return { edits: [{ path, lines }], keys: [pathKey, 'edits'] };
}

function replacement(fields: JsonObject): { lines: DiffLine[]; keys: string[] } | undefined {
  const keys = 'oldString' in fields ? ['oldString', 'newString'] : ['old_string', 'new_string'];
  const [before, after] = keys.map((key) => stringOf(fields[key]));
  return before === undefined || after === undefined ? undefined : { lines: diffLines(before, after), keys };
}

/** OpenAI's built-in patch tool names one file, and has only the hunks as text. */
function operation(tool: string, fields: JsonObject): Taken | undefined {
  const { type, path, diff } = objectOf(fields['operation']);
  const verb = OPERATIONS[stringOf(type) ?? ''];
  if (!PATCH_TOOL.test(tool) || typeof verb !== 'string' || typeof path !== 'string') return undefined;
  const edits = readPatch(`*** ${verb} File: ${path}\n${stringOf(diff) ?? ''}`);
  return edits && { edits, keys: ['operation'] };
}

export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

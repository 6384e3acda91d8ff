/** The files that a file tool or a patch opens. */

import { canonical } from '../paths.ts';
import type { Place } from '../shell/command.ts';
import type { FileAccess } from '../shell/files.ts';

const PATH_FIELD =
  /^(?:(?:file|absolute|notebook|target|dir|relative)_?(?:path|file)s?|paths?|files?|file_?name|source|destination|include|glob)$/i;
const ONLY_LISTS = /glob|^ls$|list|tree|info|stat|todo|task|agent|plan/;
const PATCH_HEADER = /^(?:\*\*\* (Add File|Update File|Delete File|Move to):|\+\+\+) (?:b\/)?([^\n\t]+)/m;
const PATCH_MODES: Record<string, FileAccess['mode']> = {
  'Add File': 'write',
  'Delete File': 'delete',
  'Move to': 'write',
};

export function filesOfTool(tool: string, input: Record<string, unknown>): FileAccess[] {
  if (ONLY_LISTS.test(tool)) return [];
  const entries = Object.entries(input);
  const paths = entries.filter(([key]) => PATH_FIELD.test(key)).flatMap(([, value]) => stringsIn(value));
  if (paths.length === 0) return [];
  // A text editor tool names its action in `command`, and OpenAI's patch tool in `type`.
  const mode = modeOf(stringsIn([input['command'], input['type'], tool])[0] ?? tool);
  const text = stringsIn(entries.filter(([key]) => !PATH_FIELD.test(key)).map(([, value]) => value)).join('\n');
  return paths.map((path) => ({ path: canonical(path), mode, text, place: placeOf(path) }));
}

export function filesOfPatch(patch: string, folder?: string): FileAccess[] {
  const parts = patch.split(PATCH_HEADER);
  const files: FileAccess[] = [];
  for (let at = 1; at < parts.length; at += 3) {
    const [action = '', path = '', body = ''] = parts.slice(at, at + 3);
    const text = body
      .split('\n')
      .filter((line) => /^[+-]/.test(line))
      .join('\n');
    files.push({
      path: canonical(path.trim(), folder),
      mode: PATCH_MODES[action] ?? 'edit',
      text,
      place: placeOf(path.trim()),
    });
  }
  return files;
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function placeOf(path: string): Place {
  return { source: path, start: 0, end: path.length };
}

function modeOf(action: string): FileAccess['mode'] {
  if (/delete|remove|move/.test(action)) return 'delete';
  if (/write|create/.test(action)) return 'write';
  return /edit|replace|insert|update|patch/.test(action) ? 'edit' : 'read';
}

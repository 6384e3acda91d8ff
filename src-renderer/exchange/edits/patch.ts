/** Reads the patch format of Codex's `apply_patch`, which opencode uses too. */

import { markChanges, type DiffLine } from './diff-lines.ts';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const LINE_KINDS: Partial<Record<string, DiffLine['is']>> = { '+': 'added', '-': 'removed', ' ': 'same', '': 'same' };
const ESCAPES: Partial<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  f: '\f',
  v: '\v',
  0: '\0',
  '\n': '',
};

export interface FileEdit {
  path: string;
  /** Such as "new file". */
  note?: string | undefined;
  lines: DiffLine[];
}

/**
 * The patches in a tool's input, and what is left of it without them. Whatever is not plainly inert
 * patch text stays in `rest`, so that a diff never stands in for code that would run.
 */
export function takePatches(source: string, language: string | undefined): { edits: FileEdit[]; rest: string } {
  let edits: FileEdit[] = [];
  let rest = '';
  let at = 0;
  for (;;) {
    const start = source.indexOf(BEGIN, at);
    const end = start === -1 ? -1 : source.indexOf(END, start);
    if (end === -1) return { edits, rest: rest + source.slice(at) };
    const lead = source.slice(at, start);
    const body = inertText(source.slice(start + BEGIN.length, end), lead.slice(-80), language);
    const found = body === undefined ? undefined : readPatch(body);
    at = end + END.length;
    rest += lead + (found ? '…' : source.slice(start, at));
    edits = edits.concat(found ?? []);
  }
}

function inertText(body: string, lead: string, language: string | undefined): string | undefined {
  if (language === 'bash') return /apply_?patch\s*<<\s*(['"])\w+\1\n$/.test(lead) ? body : undefined;
  if (language !== 'javascript') return body;
  const [, raw, quote] = /(String\.raw)?(["'`])\s*$/.exec(lead) ?? [];
  const bare = body.replace(/\\[^]/g, '');
  if (quote === undefined || bare.includes(quote) || bare.includes(quote === '`' ? '${' : '\n')) return undefined;
  return raw
    ? body
    : body.replace(/\\(u\{[\da-f]{1,5}\}|u[\da-f]{4}|x[\da-f]{2}|[^])/gi, (_, code: string) => unescaped(code));
}

function unescaped(code: string): string {
  if (code.length === 1) return ESCAPES[code] ?? code;
  return String.fromCodePoint(Number.parseInt(code.slice(1).replace('{', ''), 16));
}

/** What stands between a patch's first line and its last. `undefined` if any line of it is not understood. */
export function readPatch(body: string): FileEdit[] | undefined {
  const edits: FileEdit[] = [];
  for (const line of body
    .trimStart()
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)) {
    const [, verb, path = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/.exec(line) ?? [];
    const edit = edits.at(-1);
    const is = LINE_KINDS[line.charAt(0)];
    if (verb?.endsWith('File')) {
      edits.push({ path, note: { 'Add File': 'new file', 'Delete File': 'deleted' }[verb], lines: [] });
    } else if (!edit) return undefined;
    else if (verb) edit.note = `moved to ${path}`;
    else if (is) edit.lines.push({ is, text: line.slice(1) });
    else if (line.startsWith('@@')) {
      if (line !== '@@' || edit.lines.length > 0) edit.lines.push({ is: 'gap', text: line.slice(2).trim() });
    } else if (line !== '*** End of File') return undefined;
  }
  for (const { lines } of edits) markChanges(lines);
  return edits;
}

import { RE2JS } from 're2js';
import type { ItemKind, TextItem } from '../../sdk/index.ts';

export interface Scope {
  kinds?: ItemKind[];
  tools?: string[];
  paths?: string[];
}

/** An item as a rule sees it. */
export interface Subject extends TextItem {
  /** A file's path, or those that a tool call names. */
  paths: string[];
  /** What conditions are tried on. */
  plain: string;
}

const PATH_KEY = /^(?:file_?|absolute_|dir_|notebook_)?path$/i;

/** A tool call is JSON, in which quotes and line breaks are escaped. Rules see its values as the tool will. */
export function subjectOf(item: TextItem): Subject {
  const subject = { ...item, paths: item.path === undefined ? [] : [item.path], plain: item.text };
  if (item.kind !== 'tool_call' && item.kind !== 'server_tool_use') return subject;
  const values: string[] = [];
  try {
    JSON.parse(item.text, (key, value: unknown) => {
      if (typeof value === 'string' || typeof value === 'number') values.push(String(value));
      if (typeof value === 'string' && PATH_KEY.test(key)) subject.paths.push(value);
      return value;
    });
  } catch {
    // `gatehouse check` can hand over any text as a call.
    return subject;
  }
  return { ...subject, plain: values.join('\n') };
}

export function compileScope({ kinds, tools, paths }: Scope): (subject: Subject) => boolean {
  const tool = tools && RE2JS.compile(tools.map(globSource).join('|'), RE2JS.CASE_INSENSITIVE);
  const path = paths && RE2JS.compile(`(?:.*/)?(?:${paths.map(globSource).join('|')})`, RE2JS.DOTALL);
  return (subject) =>
    (!kinds || kinds.includes(subject.kind)) &&
    (!tool || (subject.name !== undefined && tool.testExact(subject.name))) &&
    (!path || subject.paths.some((each) => path.testExact(each.replaceAll('\\', '/'))));
}

const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Not `path.matchesGlob`, which backtracks and skips dot files. */
function globSource(glob: string): string {
  return glob.replace(/\*\*\/?|[*?]|[^*?]+/g, (part) => WILDCARDS[part] ?? RE2JS.quote(part));
}

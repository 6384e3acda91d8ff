import { parse, TomlError } from 'smol-toml';
import { isObject } from '../../outline/json.ts';
import { deletions, lineEndOf, spansOf, type Format } from './format.ts';

const STRING = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;

function keyOf(key: readonly string[]): string {
  return key.map((name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name))).join('.');
}

/** Gatehouse's own keys are all bare words, which a pattern takes as they are. */
function assignmentTo(key: readonly string[]): string {
  return String.raw`["']?${key.at(-1)}["']?[ \t]*=[ \t]*`;
}

/** A value on one line, as Codex's `-c` takes it. */
export function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const entries = Object.entries(value).map(([name, each]) => `${keyOf([name])}=${inlineToml(each)}`);
  return `{${entries.join(',')}}`;
}

export const toml: Format = {
  title: 'TOML',
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      // The rest of its message quotes the file, which may hold keys.
      throw error instanceof TomlError ? new Error(`${error.message.split('\n', 1)[0]} on line ${error.line}`) : error;
    }
  },
  literals: (text, key) => spansOf(text, new RegExp(`${assignmentTo(key)}(${STRING})`, 'dg')),
  literalOf: inlineToml,

  insertions(text, key, literal) {
    const lineEnd = lineEndOf(text);
    const assignments = key.map((_, depth) => `${keyOf(key.slice(depth))} = ${literal}`);
    const after = (pattern: RegExp, spell: (assignment: string) => string): ReturnType<Format['insertions']> =>
      spansOf(text, pattern).flatMap(({ at, length }) =>
        assignments.map((assignment) => ({ at: at + length, length: 0, text: spell(assignment) })),
      );
    return [
      ...after(/^[ \t]*\[.*/dgm, (assignment) => lineEnd + assignment),
      // Editors look for the schema on the first line.
      ...after(/^(?:#:schema.*\r?\n)?/dg, (assignment) => assignment + lineEnd),
      ...after(/\{/dg, (assignment) => ` ${assignment},`),
    ];
  },

  removals(text, key) {
    const assignment = `${assignmentTo(key)}(?:${STRING})`;
    return [
      String.raw`^[^\r\n=#]*?${assignment}[ \t]*(?:\r?\n|$)`,
      String.raw`^[^\r\n=#]*?${assignment}[ \t]*`,
      String.raw` ?${assignment}[ \t]*,`,
      String.raw`,[ \t]*${assignment}`,
    ].flatMap((pattern) => deletions(spansOf(text, new RegExp(pattern, 'dgm'))));
  },
};

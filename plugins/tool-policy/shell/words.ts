/** Expands a word of the syntax tree as far as that can be done without running anything. */

import type { Node } from 'web-tree-sitter';

export interface WordScope {
  variable: (name: string) => string | undefined;
  /** Reads the commands of a substitution, and gives its output if that is plain to see. */
  substitute: (node: Node) => string | undefined;
  /** Reads the commands anywhere below a node. */
  descend: (node: Node) => void;
  spend: (characters: number) => void;
}

/** Where an unquoted expansion splits a word. No argument can hold it. */
const SPLIT = '\0';
const MAX_ALTERNATIVES = 64;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export function fieldsOf(node: Node, scope: WordScope): string[] {
  const text = expand(node, scope, false);
  const fields = text.includes(SPLIT) ? text.split(SPLIT).filter(Boolean) : [text];
  const hasBraces = node.type === 'concatenation' && node.children.some((part) => part.text === '{');
  const expanded = hasBraces ? fields.flatMap(alternativesOf) : fields;
  for (const field of expanded) scope.spend(field.length);
  return expanded;
}

export function textOf(node: Node, scope: WordScope): string {
  return expand(node, scope, true);
}

/** As `$'…'`, `printf` and `echo -e` read them. */
export function withoutEscapes(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|([0-7]{1,3})|(.))/gis,
    (_, ...groups: (string | undefined)[]) => {
      const [hex, unicode, octal, letter] = groups;
      if (letter !== undefined) return ESCAPES[letter] ?? letter;
      return String.fromCharCode(Number.parseInt(hex ?? unicode ?? octal ?? '', octal ? 8 : 16));
    },
  );
}

function expand(node: Node, scope: WordScope, quoted: boolean): string {
  const { text } = node;
  const known = (value: string | undefined, otherwise: string): string => {
    scope.spend(value?.length ?? 0);
    if (value === undefined) return otherwise;
    return quoted ? value : value.replace(/\s+/g, SPLIT);
  };
  switch (node.type) {
    case 'word':
      // A Windows path keeps its backslashes, in case the shell is not Bash.
      return /^(?:[a-z]:|~|\.{1,2}|%\w+%)\\/i.test(text) ? text : text.replace(/\\(.)/gs, '$1');
    case 'raw_string':
      return text.slice(1, -1);
    case 'ansi_c_string':
      return withoutEscapes(text.slice(2, -1));
    case 'string':
      return interpolate(node, scope).slice(1, -1);
    case 'heredoc_body':
      return interpolate(node, scope);
    case 'command_name':
    case 'concatenation':
      return node.children.map((part) => expand(part, scope, quoted)).join('');
    case 'simple_expansion':
    case 'expansion': {
      scope.descend(node);
      const [, name = '', fallback] = /^\$\{?(\w*)(?::?[-=]([^$}]+)\}$)?/.exec(text) ?? [];
      const isEdited = /^\$\{\w*[#%/]/.test(text);
      return known(isEdited ? undefined : (scope.variable(name) ?? fallback), `$${name || '_'}`);
    }
    case 'command_substitution':
      return known(scope.substitute(node), '$(…)');
    case 'process_substitution':
      scope.substitute(node);
      return '$(…)';
    default:
      scope.descend(node);
      return text;
  }
}

/** The text between expansions is taken from the source, since the grammar leaves some of it out of the tree. */
function interpolate(node: Node, scope: WordScope): string {
  const { text, startIndex } = node;
  const literal = (from: number, to?: number): string =>
    text.slice(from, to).replace(/\\([$`"\\\n])/g, (_, escaped: string) => (escaped === '\n' ? '' : escaped));
  let result = '';
  let at = 0;
  for (const part of node.namedChildren) {
    if (part.type.endsWith('_content')) continue;
    // The grammar counts a blank before an expansion as part of it.
    result += literal(at, part.endIndex - startIndex - part.text.trimStart().length) + expand(part, scope, true);
    at = part.endIndex - startIndex;
  }
  return result + literal(at);
}

function alternativesOf(word: string): string[] {
  const [before = '', list, ...after] = word.split(/\{([^{},]*,[^{}]*)\}/, 3);
  if (list === undefined) return [word];
  const rest = after.length > 0 ? word.slice(before.length + list.length + 2) : '';
  return list.split(',', MAX_ALTERNATIVES).map((choice) => before + choice + rest);
}

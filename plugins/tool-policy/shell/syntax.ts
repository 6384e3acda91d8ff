/** Walks tree-sitter-bash's tree, and hands each simple command to the shell. */

import type { Node } from 'web-tree-sitter';
import type { Budget } from './budget.ts';
import { TooComplex, type Command, type Redirect } from './command.ts';
import { outputOf } from './output.ts';
import { fieldsOf, textOf, type WordScope } from './words.ts';

export type Surroundings = Partial<
  Pick<Command, 'stdin' | 'piped' | 'substituted' | 'redirects' | 'drivenBy' | 'variable' | 'within' | 'place'>
>;

export interface Shell {
  budget: Budget;
  variable: (name: string) => string | undefined;
  assign(name: string, value: string): void;
  read(script: string, around: Surroundings): void;
  run(words: string[], around: Surroundings): Command;
  inSubshell<Result>(work: () => Result): Result;
}

/** Each `&&` is a level. */
const MAX_DEPTH = 400;
const MAX_LOOP_VALUES = 8;

export function readSyntax(root: Node, shell: Shell, outer: Surroundings): void {
  let depth = 0;
  let isLooping = false;

  /** `trailing` are redirects that the grammar hangs on a whole list or pipeline, but that belong to its last command. */
  function visit(node: Node, around: Surroundings, trailing: Node[] = []): Command | undefined {
    if (++depth > MAX_DEPTH) throw new TooComplex();
    shell.budget.spend(1);
    const last = visitByType(node, around, trailing);
    depth--;
    return last;
  }

  function visitByType(node: Node, around: Surroundings, trailing: Node[]): Command | undefined {
    const children = node.namedChildren;
    switch (node.type) {
      case 'command':
        return simpleCommand([...children, ...trailing], around);
      case 'redirected_statement': {
        const redirects = [...children.filter(isRedirect), ...trailing];
        const body = node.childForFieldName('body');
        return body ? visit(body, around, redirects) : simpleCommand(redirects, around);
      }
      case 'file_redirect':
        return simpleCommand([node], around);
      case 'pipeline':
        return pipeline(children, around, trailing);
      case 'variable_assignment':
        shell.assign(...assignment(node, scopeFor([])));
        return sequence([], around, trailing);
      case 'unset_command':
        for (const { text } of children) shell.assign(text, '');
        return sequence(children, around, trailing);
      case 'for_statement':
        loop(node, around);
        return sequence([], around, trailing);
      case 'function_definition':
        return sequence(children, { ...around, within: children[0]?.text.toLowerCase() }, trailing);
      case 'subshell':
      case 'command_substitution':
      case 'process_substitution':
        return shell.inSubshell(() => sequence(children, around, trailing));
      default:
        return sequence(children, around, trailing);
    }
  }

  function sequence(nodes: Node[], around: Surroundings, trailing: Node[]): Command | undefined {
    if (nodes.length === 0 && trailing.length > 0) return simpleCommand(trailing, around);
    let last: Command | undefined;
    for (const [at, node] of nodes.entries())
      last = visit(node, around, at === nodes.length - 1 ? trailing : []) ?? last;
    return last;
  }

  function pipeline(stages: Node[], around: Surroundings, trailing: Node[], first?: Command): Command | undefined {
    let piped = first;
    for (const [at, stage] of stages.entries()) {
      const input = piped ? { ...around, piped, stdin: outputOf(piped) } : around;
      piped = visit(stage, input, at === stages.length - 1 ? trailing : []) ?? piped;
    }
    return piped;
  }

  /** Only the outermost loop is gone through for several values, or nested ones would multiply. */
  function loop(node: Node, around: Surroundings): void {
    const values = node.childrenForFieldName('value').flatMap((value) => fieldsOf(value, scopeFor([])));
    const name = node.childForFieldName('variable')?.text ?? '';
    const body = node.childForFieldName('body');
    const wasLooping = isLooping;
    isLooping = true;
    for (const value of values.length > 0 ? values.slice(0, wasLooping ? 1 : MAX_LOOP_VALUES) : ['$_']) {
      // One match of a pattern is not all of them, and the body may pick among them.
      shell.assign(name, value.replaceAll('*', '$_'));
      if (body) visit(body, around);
    }
    isLooping = wasLooping;
  }

  function simpleCommand(parts: Node[], around: Surroundings): Command | undefined {
    const substituted: Command[] = [];
    const scope = scopeFor(substituted);
    const words: string[] = [];
    const redirects: Redirect[] = [];
    const following: Node[] = [];
    let { stdin } = around;
    let wordEnd = -1;

    const add = (part: Node): void => {
      const children = isRedirect(part) ? part.namedChildren.filter(({ type }) => type !== 'file_descriptor') : [];
      if (part.type === 'variable_assignment') words.push(assignment(part, scope).join('='));
      else if (part.type === 'herestring_redirect') stdin = children.map((child) => textOf(child, scope)).join(' ');
      else if (part.type === 'file_redirect') {
        const [path = '', ...more] = children.flatMap((child) => fieldsOf(child, scope));
        const operator = /[<>]+/.exec(part.text)?.[0];
        redirects.push({ path, mode: operator === '<' ? 'read' : operator === '>>' ? 'append' : 'write' });
        for (const word of more) words.push(word);
      } else if (part.type === 'heredoc_redirect') {
        const isLiteral = /['"\\]/.test(children[0]?.text ?? '');
        // What follows the marker on its line is inside this node.
        const right = part.childForFieldName('right');
        for (const child of children) {
          if (child.type === 'heredoc_body') stdin = isLiteral ? child.text : heredoc(child, scope);
          else if (child.type === 'pipeline' || child.id === right?.id) following.push(child);
          else if (!/^heredoc_(?:start|end)$/.test(child.type)) add(child);
        }
      } else {
        // The grammar ends a word at a line continuation, and the shell does not.
        const continues = part.startIndex === wordEnd + 2 && source.startsWith('\\\n', wordEnd - root.startIndex);
        const fields = fieldsOf(part, scope);
        if (continues) fields[0] = (words.pop() ?? '') + (fields[0] ?? '');
        for (const field of fields) words.push(field);
        wordEnd = part.endIndex;
      }
    };
    for (const part of parts) add(part);

    const [start, end] = [parts[0]?.startIndex ?? 0, parts.at(-1)?.endIndex ?? 0];
    const place = outer.place ?? { source, start: start - root.startIndex, end: end - root.startIndex };
    let last: Command | undefined = shell.run(words, { ...around, stdin, redirects, substituted, place });
    for (const next of following) {
      last = next.text.startsWith('|') ? pipeline(next.namedChildren, outer, [], last) : visit(next, outer);
    }
    return last;
  }

  /** The grammar does not see backticks in a heredoc. */
  function heredoc(body: Node, scope: WordScope): string {
    for (const [, script = ''] of body.text.replace(/\\./g, '').matchAll(/`([^`]*)`/g)) shell.read(script, outer);
    return textOf(body, scope);
  }

  function scopeFor(substituted: Command[]): WordScope {
    return {
      variable: shell.variable,
      spend: (characters) => shell.budget.spend(characters),
      descend: (node) => void sequence(node.namedChildren, outer, []),
      substitute: (node) => {
        const last = visit(node, outer);
        if (last) substituted.push(last);
        return last && outputOf(last);
      },
    };
  }

  const source = root.text;
  visit(root, outer);
}

function assignment(node: Node, scope: WordScope): [string, string] {
  const value = node.childForFieldName('value');
  return [node.childForFieldName('name')?.text ?? '', value ? textOf(value, scope) : ''];
}

function isRedirect({ type }: Node): boolean {
  return type.endsWith('_redirect');
}

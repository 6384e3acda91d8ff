/** Codex's `exec` takes a JavaScript program that calls its other tools as `tools.NAME(input)`. */

import { parse, type AnyNode, type Program } from 'acorn';
import { full } from 'acorn-walk';
import type { Budget } from '../shell/budget.ts';

export interface Call {
  name: string;
  input: unknown;
}

/** Stands for a value that only running the program would tell. To a shell, it is an unknown variable. */
const UNKNOWN = '${unknown}';

/** Undefined if it is not JavaScript. */
export function callsInProgram(source: string, budget: Budget): Call[] | undefined {
  const program = parsed(source);
  if (!program) return undefined;
  const constants = new Map<string, unknown>();
  const calls: Call[] = [];
  const strings: string[] = [];
  let mentionsOfTools = 0;
  let isUncertain = false;

  const text = (value: unknown): string => {
    const result = typeof value === 'string' || typeof value === 'number' ? String(value) : UNKNOWN;
    budget.spend(result.length);
    return result;
  };
  const keyOf = (key: AnyNode, computed: boolean): string =>
    key.type === 'Identifier' && !computed ? key.name : text(valueOf(key));

  function valueOf(node: AnyNode | null | undefined): unknown {
    budget.spend(1);
    if (!node) return UNKNOWN;
    if (node.type === 'Literal') return node.value;
    if (node.type === 'Identifier') return constants.get(node.name) ?? UNKNOWN;
    if (node.type === 'ArrayExpression') return node.elements.map(valueOf);
    if (node.type === 'TaggedTemplateExpression') return node.quasi.quasis.map(({ value }) => value.raw).join(UNKNOWN);
    if (node.type === 'BinaryExpression' && node.operator === '+')
      return text(valueOf(node.left)) + text(valueOf(node.right));
    if (node.type === 'TemplateLiteral') {
      return node.quasis
        .map(({ value, tail }, at) => (value.cooked ?? '') + (tail ? '' : text(valueOf(node.expressions[at]))))
        .join('');
    }
    if (node.type === 'ObjectExpression') {
      const properties = node.properties.filter((property) => property.type === 'Property');
      return Object.fromEntries(properties.map(({ key, computed, value }) => [keyOf(key, computed), valueOf(value)]));
    }
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const list = keyOf(node.callee.property, node.callee.computed) === 'join' && valueOf(node.callee.object);
      if (Array.isArray(list))
        return list.map((part, at) => (at > 0 ? text(valueOf(node.arguments[0])) : '') + text(part)).join('');
    }
    return UNKNOWN;
  }

  full(program, (node) => {
    if (node.type === 'Identifier' && node.name === 'tools') mentionsOfTools++;
    if (node.type === 'AssignmentExpression') isUncertain = true;
    if (node.type === 'Literal' || node.type === 'TemplateLiteral') strings.push(text(valueOf(node)));
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') {
      isUncertain ||= constants.has(node.id.name);
      constants.set(node.id.name, valueOf(node.init));
    }
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return;
    const { object, property, computed } = node.callee;
    if (object.type === 'Identifier' && object.name === 'tools') {
      const call = { name: keyOf(property, computed), input: valueOf(node.arguments[0]) };
      const { cmd = UNKNOWN } = Object(call.input) as { cmd?: unknown };
      isUncertain ||= call.name === UNKNOWN || (call.name === 'exec_command' && text(cmd).includes(UNKNOWN));
      calls.push(call);
    }
  });

  // Where a command comes from a loop, a function or an alias, any of the program's strings could be it.
  if (mentionsOfTools === 0 || (!isUncertain && mentionsOfTools === calls.length)) return calls;
  const guessed = (cmd: string): Call =>
    cmd.includes('*** Begin Patch') ? { name: 'apply_patch', input: cmd } : { name: 'exec_command', input: { cmd } };
  return [...calls, ...strings.filter((string) => string.includes(' ')).map(guessed)];
}

function parsed(source: string): Program | undefined {
  try {
    return parse(source, {
      ecmaVersion: 'latest',
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowImportExportEverywhere: true,
    });
  } catch (error) {
    // Acorn reports running out of stack as a syntax error, though the program may be valid.
    if (error instanceof SyntaxError && error.message.includes('stack space')) throw new RangeError(error.message);
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

import { createScanner, findNodeAtLocation, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { isObject } from '../../outline/json.ts';
import { lineEndOf, type Format, type Splice } from './format.ts';
import { withValue } from './layers.ts';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function nodeAt(text: string, key: readonly string[]): Node | undefined {
  const root = parseTree(text, [], OPTIONS);
  return root && findNodeAtLocation(root, [...key]);
}

/** The library's own `modify` reformats neighbouring lines, and drops comments beside a removed key. */
export const json: Format = {
  title: 'JSON',
  parse(text) {
    const errors: ParseError[] = [];
    const values: unknown = parse(text, errors, OPTIONS) ?? {};
    const [first] = errors;
    if (first) {
      throw new Error(`${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`);
    }
    if (!isObject(values)) throw new Error('it is not an object');
    return values;
  },

  literals(text, key) {
    const node = nodeAt(text, key);
    return node ? [{ at: node.offset, length: node.length }] : [];
  },

  literalOf: (value) => JSON.stringify(value),

  insertions(text, key, literal) {
    const lineEnd = lineEndOf(text);
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const depth = key.findLastIndex((_, index) => nodeAt(text, key.slice(0, index)));
    const object = JSON.stringify(withValue({}, key.slice(Math.max(depth, 0)), JSON.parse(literal)), null, unit);
    const parent = depth === -1 ? undefined : nodeAt(text, key.slice(0, depth));
    if (!parent) {
      const added = `${/[^\n]$/.test(text) ? '\n' : ''}${object}\n`;
      return [{ at: text.length, length: 0, text: added.replaceAll('\n', lineEnd) }];
    }

    // At the start of its object, where no existing line needs a comma added.
    const indent = /[ \t]*/.exec(text.slice(text.lastIndexOf('\n', parent.offset) + 1))?.[0] ?? '';
    const inside = text.slice(parent.offset + 1, parent.offset + parent.length - 1);
    const property = object.slice(1, -2) + (parent.children?.length ? ',' : inside.includes('\n') ? '' : '\n');
    const comment = /^[ \t]*\/\/[^\r\n]*/.exec(inside)?.[0] ?? '';
    return [{ at: parent.offset + 1 + comment.length, length: 0, text: property.replaceAll('\n', lineEnd + indent) }];
  },

  removals(text, key) {
    const property = nodeAt(text, key)?.parent;
    if (!property) return [];
    const siblings = property.parent?.children ?? [];
    const start = text.slice(0, property.offset).trimEnd().length;
    const comma = commaAfter(text, property);
    const earlierComma = comma.length > 0 ? [] : commaAfter(text, siblings[siblings.indexOf(property) - 1]);
    // The line break before it may be what ends a comment.
    return [start, property.offset].map((at) => [
      ...comma,
      { at, length: property.offset + property.length - at, text: '' },
      ...earlierComma,
    ]);
  },
};

function commaAfter(text: string, node: Node | undefined): Splice[] {
  if (!node) return [];
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === ',' ? [{ at, length: 1, text: '' }] : [];
}

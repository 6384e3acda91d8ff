import { parse } from 'dotenv';
import { deletions, lineEndOf, spansOf, type Format } from './format.ts';

const assignmentTo = (key: readonly string[]): string =>
  String.raw`^[ \t]*(?:export[ \t]+)?${key.join('.')}(?:[ \t]*=|:[ \t])[ \t]*`;
const VALUE = String.raw`"[^"]*"|'[^']*'|(?:[^#\r\n]*[^#\s])?`;

/** Parsed by the library that Gemini CLI itself uses. */
export const dotenv: Format = {
  title: '.env',
  parse: (text) => parse(text),
  // The last assignment is the one that counts.
  literals: (text, key) => spansOf(text, new RegExp(`${assignmentTo(key)}(${VALUE})`, 'dgm')).reverse(),
  literalOf: (value) => (/^[\w:/.~@-]+$/.test(value) ? value : `"${value}"`),

  insertions(text, key, literal) {
    const lineEnd = lineEndOf(text);
    const line = `${/[^\n]$/.test(text) ? lineEnd : ''}${key.join('.')}=${literal}${lineEnd}`;
    return [{ at: text.length, length: 0, text: line }];
  },

  removals: (text, key) => deletions(spansOf(text, new RegExp(String.raw`${assignmentTo(key)}.*(?:\r?\n)?`, 'dgm'))),
};

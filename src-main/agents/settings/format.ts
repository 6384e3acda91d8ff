import type { JsonObject } from '../../outline/json.ts';

/** Replaces `length` characters at `at` with `text`. */
export interface Splice {
  at: number;
  length: number;
  text: string;
}

export type Span = Omit<Splice, 'text'>;

/**
 * A syntax for settings. Its edits are only proposals: the first whose result parses to the intended
 * settings is taken, so a proposal that lands in a comment or in another table does no harm.
 */
export interface Format {
  title: string;
  parse(text: string): JsonObject;
  /** Where the key's value may be written. */
  literals(text: string, key: readonly string[]): Span[];
  literalOf(value: string): string;
  insertions(text: string, key: readonly string[], literal: string): Splice[];
  /** Each proposal is a list, to apply in order. */
  removals(text: string, key: readonly string[]): Splice[][];
}

export function spliced(text: string, splices: readonly Splice[]): string {
  return splices.reduce(
    (whole, each) => whole.slice(0, each.at) + each.text + whole.slice(each.at + each.length),
    text,
  );
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** Where each match is, or its first group if the pattern has one. The pattern needs the flags `dg`. */
export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ indices }) => {
    const [at, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
    return { at, length: end - at };
  });
}

export function deletions(spans: readonly Span[]): Splice[][] {
  return spans.map((span) => [{ ...span, text: '' }]);
}

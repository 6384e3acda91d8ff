/** JSON Lines of texts to judge, as `check` and `plugin test` read them. */

import { z } from 'zod';
import type { Item, ItemKind } from '../contract/exchange.ts';
import { describeIssues } from '../contract/schema-errors.ts';
import { content } from '../dialects/items.ts';
import { objectOf, stringOf } from '../outline/json.ts';

/** Other keys, such as a data set's labels, are ignored. */
export const sampleSchema = z.object({ text: z.string(), name: z.string().nullish(), path: z.string().nullish() });
export type Sample = z.infer<typeof sampleSchema>;

export interface Line {
  /** From 1, counting blank lines too. */
  number: number;
  text: string;
}

/** The lines that each chunk completes, without blank ones. Only LF ends a line: JSON may hold a bare U+2028. */
export async function* linesOf(input: AsyncIterable<Uint8Array>): AsyncGenerator<Line[]> {
  const decoder = new TextDecoder();
  let count = 0;
  let rest = '';
  // Trimming also takes a carriage return, and the byte order mark of a file that was appended.
  const numbered = (texts: string[]): Line[] =>
    texts.map((text) => ({ number: ++count, text: text.trim() })).filter(({ text }) => text !== '');
  for await (const chunk of input) {
    const [first = '', ...others] = decoder.decode(chunk, { stream: true }).split('\n');
    const texts = [rest + first, ...others];
    rest = texts.pop() ?? '';
    yield numbered(texts);
  }
  yield numbered([rest + decoder.decode()]);
}

/** The line's value, or what is wrong with it. */
export function parseLine<Value extends object>({ number, text }: Line, schema: z.ZodType<Value>): Value | string {
  const value = jsonIn(text);
  if (value === undefined) return `Line ${number} is not JSON. Write one object a line, in UTF-8: {"text":"…"}`;
  const { data, error } = schema.safeParse(value);
  return error ? `Line ${number} has the wrong shape (${describeIssues(error)})` : data;
}

export const isCall = (kind: ItemKind): boolean => kind === 'tool_call' || kind === 'server_tool_use';

export function itemOf(kind: ItemKind, { text, name, path }: Sample): Item {
  // In traffic a call always has its tool's name, which is also in its text.
  const tool = name ?? (isCall(kind) ? stringOf(objectOf(jsonIn(text)).name) : undefined);
  return { ...content(kind, text, tool), id: '0', path: path ?? undefined };
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

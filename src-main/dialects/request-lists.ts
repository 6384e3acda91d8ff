import { decodeText, objectOf, parseJson, type JsonObject } from '../outline/json.ts';
import { Outliner, parseRest } from '../outline/outliner.ts';
import type { Purpose } from './dialect.ts';
import type { Content } from './items.ts';

export type ElementReader = (element: unknown) => Content[];

export interface OutlinedRequest {
  /** The body, with the lists empty. */
  rest: JsonObject;
  /** The contents of each element of a list. A value that stands where the list should counts as one element. */
  elementsOf: (list: string) => Content[][];
}

/** Reads the named lists of a request element by element, so that what is resent is not read again. */
export function requestLists(
  readers: Record<string, ElementReader>,
): (body: Buffer, purpose?: Purpose) => OutlinedRequest {
  const readerOf = new Map(Object.entries(readers));
  const read = (list: string, element: unknown): Content[] => readerOf.get(list)?.(element) ?? [];
  const keeping = (keep: (content: Content) => Content): Outliner<Content[]> =>
    new Outliner<Content[]>({
      wants: (list): boolean => readerOf.has(list),
      read: (list, value): Content[] => read(list, parseJson(decodeText(value))).map(keep),
      partsOf: (contents): number => contents.length,
    });
  const outliners = { whole: keeping((content) => content), headline: keeping(withoutResultText) };

  return (body, purpose = 'whole') => {
    const pieces = outliners[purpose].outline(body);
    const rest = objectOf(parseRest(body, pieces));
    const elementsOf = (list: string): Content[][] => {
      const lone = list.split('.').reduce<unknown>((holder, key) => objectOf(holder)[key], rest);
      const elements = lone === undefined || lone === null || Array.isArray(lone) ? [] : [read(list, lone)];
      for (const piece of pieces) if (piece.list === list) elements.push(piece.reading);
      return elements;
    };
    return { rest, elementsOf };
  };
}

function withoutResultText(content: Content): Content {
  return content.kind === 'tool_result' ? { ...content, text: '' } : content;
}

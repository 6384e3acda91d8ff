import { decodeText, objectOf, parseJson, type JsonObject } from '../outline/json.ts';
import { Outliner, parseRest } from '../outline/outliner.ts';
import type { Content } from './items.ts';

export type ElementReader = (element: unknown) => Content[];

export interface OutlinedRequest {
  /** The body, with the lists empty. */
  rest: JsonObject;
  /** The contents of each element of a list. A value that stands where the list should counts as one element. */
  elementsOf: (list: string) => Content[][];
}

/** Reads the named lists of a request element by element, so that what is resent is not read again. */
export function requestLists(readers: Record<string, ElementReader>): (body: Buffer) => OutlinedRequest {
  const readerOf = new Map(Object.entries(readers));
  const read = (list: string, element: unknown): Content[] => readerOf.get(list)?.(element) ?? [];
  const outliner = new Outliner<Content[]>({
    wants: (list): boolean => readerOf.has(list),
    read: (list, value): Content[] => read(list, parseJson(decodeText(value))),
    partsOf: (contents): number => contents.length,
  });

  return (body) => {
    const pieces = outliner.outline(body);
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

import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../outline/json.ts';
import { spliced, type Format, type Splice } from './format.ts';
import { leavesOf, valueAt } from './layers.ts';

/** One key that Gatehouse set, with what it takes to undo that in a file that has changed since. */
export interface Change {
  key: string[];
  value: string;
  /** The value before, as it was spelt. Absent if the key is new. */
  replaced?: string;
  /** How many of the tables above the key were there already. */
  depth: number;
}

export interface Edit {
  text: string;
  change: Change;
  /** Turns `text` back into what it was. */
  reverse: Splice;
}

/** Sets one key and touches nothing else. `undefined` if no such edit was found. */
export function setKey(format: Format, text: string, key: string[], value: string): Edit | undefined {
  const before = format.parse(text);
  const isNew = valueAt(before, key) === undefined;
  const literal = format.literalOf(value);
  const proposals = isNew
    ? format.insertions(text, key, literal)
    : format.literals(text, key).map((span) => ({ ...span, text: literal }));
  const splice = proposals.find((each) => changesOnly(format, text, [each], key, (now) => now === value));
  if (!splice) return undefined;

  const replaced = text.slice(splice.at, splice.at + splice.length);
  const depth = key.findLastIndex((_, index) => isObject(valueAt(before, key.slice(0, index))));
  return {
    text: spliced(text, [splice]),
    change: { key, value, depth, ...(!isNew && { replaced }) },
    reverse: { at: splice.at, length: splice.text.length, text: replaced },
  };
}

/** Undoes one change. A key that the user has since set to something else is theirs, and stays. */
export function undoChange(format: Format, text: string, { key, value, replaced, depth }: Change): string | undefined {
  if (valueAt(format.parse(text), key) !== value) return text;
  if (replaced !== undefined) {
    const proposals = format.literals(text, key).map((span) => [{ ...span, text: replaced }]);
    const restoring = proposals.find((each) => changesOnly(format, text, each, key, (now) => now !== value));
    return restoring && spliced(text, restoring);
  }

  let result = removeKey(format, text, key);
  for (let length = key.length - 1; length > depth && result !== undefined; length--) {
    const table = valueAt(format.parse(result), key.slice(0, length));
    if (isObject(table) && Object.keys(table).length === 0)
      result = removeKey(format, result, key.slice(0, length)) ?? result;
  }
  return result;
}

function removeKey(format: Format, text: string, key: string[]): string | undefined {
  const proposals = format.removals(text, key);
  const removal = proposals.find((each) => changesOnly(format, text, each, key, (now) => now === undefined));
  return removal && spliced(text, removal);
}

function changesOnly(
  format: Format,
  text: string,
  splices: Splice[],
  key: string[],
  isWanted: (value: unknown) => boolean,
): boolean {
  const others = (values: unknown): Map<string, unknown> =>
    new Map(leavesOf(values).filter(([leaf]) => leaf !== JSON.stringify(key)));
  try {
    const after = format.parse(spliced(text, splices));
    return isWanted(valueAt(after, key)) && isDeepStrictEqual(others(after), others(format.parse(text)));
  } catch {
    return false;
  }
}

import { objectOf, type JsonObject } from '../../outline/json.ts';

/** Google takes each field in snake case too. Where both spellings are there, the second keeps its own. */
export function camelCased(value: unknown): JsonObject {
  const object = objectOf(value);
  if (!Object.keys(object).some((key) => key.includes('_'))) return object;
  return Object.fromEntries(
    Object.entries(object).map(([key, inner]) => {
      const camel = key.replace(/(?<=[a-z])_([a-z])/g, (_match, letter: string) => letter.toUpperCase());
      return [Object.hasOwn(object, camel) ? key : camel, inner];
    }),
  );
}

/** Google takes a single value in place of a list. */
export function many(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

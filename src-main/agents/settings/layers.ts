import { isObject, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';

/** The settings from one file, or from the environment. Lists of layers are in rising order of precedence. */
export interface Layer {
  source: string;
  values: JsonObject;
}

export const ENVIRONMENT = 'the environment';

export function valueAt(values: unknown, key: readonly string[]): unknown {
  return key.reduce<unknown>((part, name) => objectOf(part)[name], values);
}

/** A copy with one key set, and the tables above it made where they are missing. */
export function withValue(values: unknown, [name = '', ...rest]: readonly string[], value: unknown): JsonObject {
  const table = objectOf(values);
  return { ...table, [name]: rest.length === 0 ? value : withValue(table[name], rest, value) };
}

export function winner(layers: readonly Layer[], ...key: string[]): { value?: unknown; source?: string } {
  const layer = layers.findLast(({ values }) => valueAt(values, key) !== undefined);
  return layer ? { value: valueAt(layer.values, key), source: layer.source } : {};
}

export function textIn(layers: readonly Layer[], ...key: string[]): string | undefined {
  return stringOf(winner(layers, ...key).value) || undefined;
}

/** The part of an endpoint that the settings decide. */
export function urlIn(
  layers: readonly Layer[],
  ...key: string[]
): { key: string[]; url: string | undefined; source: string | undefined } {
  return { key, url: textIn(layers, ...key), source: winner(layers, ...key).source };
}

/** Every value that is not a table, by its key as JSON. */
export function leavesOf(values: unknown, key: string[] = []): [string, unknown][] {
  if (!isObject(values) || values instanceof Date) return [[JSON.stringify(key), values]];
  return Object.entries(values).flatMap(([name, value]) => leavesOf(value, [...key, name]));
}

/** What the dialects have in common when they turn JSON into contents. */

import type { ItemKind } from '../contract/exchange.ts';
import { canonicalJson, isObject, objectOf, stringOf, tryParseJson, type JsonObject } from '../outline/json.ts';
import type { EventRole } from './dialect.ts';
import { content, MAX_ITEMS, otherContent, tooManyItems, type Content } from './items.ts';
import { mediaFrom, withMedia } from './media.ts';

export const SEALED_THINKING = content('thinking', '');

export function image(source: Parameters<typeof mediaFrom>[0]): Content {
  return withMedia(content('image', ''), mediaFrom(source));
}

/** Reads a list, or one value that stands where a list should. */
export function readEach(values: unknown, read: (value: unknown) => Content[]): Content[] {
  if (values === undefined || values === null) return [];
  if (!Array.isArray(values)) return read(values);
  let count = 0;
  return values.flatMap((value) => {
    const contents = read(value);
    if ((count += contents.length) > MAX_ITEMS) throw tooManyItems();
    return contents;
  });
}

/** Keeps a stream from growing a list without end. */
export function append<Entry>(list: Entry[], entry: Entry): Entry {
  if (list.push(entry) > MAX_ITEMS) throw tooManyItems();
  return entry;
}

export function toolDefinition(tool: unknown, name: unknown = objectOf(tool).name): Content {
  if (!isObject(tool)) return otherContent(tool);
  return content('tool_definition', canonicalJson(withoutCacheMarker(tool)), stringOf(name) ?? stringOf(tool.type));
}

/** Arguments in a JSON string are what the agent parses and acts on. */
export function parsedArguments(input: unknown): unknown {
  const parsed = typeof input === 'string' ? tryParseJson(input) : undefined;
  return isObject(parsed) ? parsed : input;
}

/** A file sent as base64. Unless it is text, it has nothing that we can hand over. */
export function attachment(mediaType: unknown, base64: unknown, textKind: ItemKind): Content {
  const isText = /^text\/|^application\/(.*\+)?(json|xml|yaml|(x-)?(javascript|typescript|sh|python.*))\b/i.test(
    stringOf(mediaType) ?? '',
  );
  return isText && typeof base64 === 'string'
    ? content(textKind, Buffer.from(base64, 'base64').toString())
    : image({ type: mediaType, base64 });
}

/** Joins all text of one kind into one item, which whatever else was among it follows. */
export function merge(kind: ItemKind, labels: unknown[], parts: Content[], callId?: string, name?: string): Content[] {
  const own = parts.filter((part) => part.kind === kind);
  const text = [...labels.filter(stringOf), ...own.map((part) => part.text)].join('\n');
  // Most results are one text, which has been hashed already.
  const { digest, size } = own[0]?.text === text ? own[0] : content(kind, text);
  return [{ kind, text, digest, size, name, callId }, ...parts.filter((part) => part.kind !== kind)];
}

/** Streams tell the same thing more than once. Of each later telling, only what no earlier one had is kept. */
export function distinct(tellings: readonly Content[][]): Content[] {
  const seen = new Set<string>();
  return tellings.flatMap((telling) => {
    const fresh = telling.filter(({ kind, digest }) => !seen.has(kind + digest));
    for (const { kind, digest } of fresh) seen.add(kind + digest);
    return fresh;
  });
}

/** Whatever of a reply fits nowhere, as one item. */
export function strayContents(strays: readonly unknown[]): Content[] {
  return strays.length === 0 ? [] : [otherContent(strays.length === 1 ? strays[0] : strays)];
}

export function roleOf(contents: readonly Content[]): EventRole {
  return contents.some(({ kind }) => kind === 'tool_call' || kind === 'other') ? 'held' : 'content';
}

/** The role of an event that has several things in it. */
export function stricter(one: EventRole, other: EventRole): EventRole {
  return one === 'held' || other === 'framing' ? one : other;
}

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isObject(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === '';
}

export function without(object: JsonObject, keys: ReadonlySet<string>): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.has(key)));
}

export function withoutCacheMarker({
  cache_control: _marker,
  prompt_cache_breakpoint: _point,
  ...rest
}: JsonObject): JsonObject {
  return rest;
}

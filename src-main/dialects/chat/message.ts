/** A whole message of Chat Completions, in a request's history or in a reply. */

import { isObject, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';
import { distinct, image, isEmpty, merge, readEach, SEALED_THINKING, strayContents } from '../contents.ts';
import { callContent, content, otherContent, type Content } from '../items.ts';
import { functionArguments, readParts, TEXT_KIND_OF_ROLE } from '../openai/parts.ts';

/** OpenRouter, Ollama, DeepSeek and others each have their own name for it, and some send two. */
export const THINKING_FIELDS = ['reasoning', 'reasoning_content', 'reasoning_text', 'thinking'];
/** Labels, signatures and citations, which are no part of an item. */
export const ANNOTATIONS = new Set([
  'role',
  'name',
  'tool_call_id',
  'index',
  'channel',
  'annotations',
  'cache_control',
  'extra_content',
  'reasoning_opaque',
]);
const KNOWN_FIELDS = new Set([
  ...ANNOTATIONS,
  ...THINKING_FIELDS,
  'reasoning_details',
  'content',
  'refusal',
  'audio',
  'images',
  'tool_calls',
  'function_call',
]);

export function readMessage(message: unknown, defaultRole?: string): Content[] {
  if (!isObject(message)) return [otherContent(message)];
  const unknown = Object.entries(message).filter(([key, value]) => !KNOWN_FIELDS.has(key) && !isEmpty(value));
  return [
    ...readThinking(message),
    ...readSaid(message, message.role ?? defaultRole),
    ...readEach(message.tool_calls, (call) => [readCall(call)]),
    ...(Object.values(objectOf(message.function_call)).every(isEmpty)
      ? []
      : [readCall({ function: message.function_call })]),
    ...strayContents(unknown.map(([key, value]) => ({ [key]: value }))),
  ];
}

function readSaid(message: JsonObject, role: unknown): Content[] {
  if (role === 'tool' || role === 'function') {
    const parts = readParts(message.content, 'tool_result');
    return merge('tool_result', [], parts, stringOf(message.tool_call_id), stringOf(message.name));
  }
  const kind = TEXT_KIND_OF_ROLE.get(role) ?? 'other';
  const said = [message.content, message.refusal, objectOf(message.audio).transcript].flatMap((parts) =>
    readParts(parts, kind),
  );
  // Beside a call, no text is spelled as null or as an empty string.
  const spoken = said.filter((part) => part.size > 0 || part.kind !== 'assistant_message');
  return [...spoken, ...readEach(message.images, (each) => [image({ url: objectOf(objectOf(each).image_url).url })])];
}

function readThinking(message: JsonObject): Content[] {
  const tellings = THINKING_FIELDS.map((field) => readParts(message[field], 'thinking'));
  const details = readEach(message.reasoning_details, readDetail);
  const detailed = details.filter(({ kind }) => kind === 'thinking').map(({ text }) => text);
  if (detailed.length > 0) tellings.push([content('thinking', detailed.join(''))]);
  const told = distinct([...tellings, details.filter(({ kind }) => kind !== 'thinking')]).filter(
    ({ size }) => size > 0,
  );
  return told.length === 0 && details.length > 0 ? [SEALED_THINKING] : told;
}

function readDetail(detail: unknown): Content[] {
  const text = detailText(detail);
  return [text === undefined ? otherContent(detail) : content('thinking', text)];
}

/** Of one entry in OpenRouter's `reasoning_details`. Encrypted reasoning has none, and an unknown entry is undefined. */
export function detailText(detail: unknown): string | undefined {
  const { type, text, summary } = objectOf(detail);
  if (type === 'reasoning.text') return stringOf(text ?? '');
  if (type === 'reasoning.summary') return stringOf(summary ?? '');
  return type === 'reasoning.encrypted' ? '' : undefined;
}

export function readCall(call: unknown): Content {
  const { id, type, index: _index, ...rest } = objectOf(call);
  const named = (name: unknown, input: unknown): Content =>
    callContent('tool_call', stringOf(name) ?? stringOf(type) ?? '', input, stringOf(id));
  const { function: called, custom } = rest;
  if (isObject(called) && isEmpty(custom)) return named(called.name, functionArguments(called.arguments));
  if (isObject(custom) && isEmpty(called)) return named(custom.name, custom.input ?? '');
  // A call of an unknown type may keep its arguments under any key.
  return named(rest.name, isObject(call) ? rest : call);
}

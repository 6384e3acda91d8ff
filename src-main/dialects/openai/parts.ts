/** The content parts of Responses and of Chat Completions, which gateways mix. */

import type { ItemKind } from '../../contract/exchange.ts';
import { isObject, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';
import { attachment, image, parsedArguments, readEach, withoutCacheMarker } from '../contents.ts';
import { callContent, content, looksLikeCall, otherContent, type Content } from '../items.ts';

export const TEXT_KIND_OF_ROLE = new Map<unknown, ItemKind>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user_message'],
  ['assistant', 'assistant_message'],
]);

const TEXT_TYPES = new Set(['text', 'input_text', 'output_text']);
const THINKING_TYPES = new Set(['reasoning_text', 'summary_text']);
const MEDIA_TYPES = new Set([
  'image_url',
  'input_image',
  'computer_screenshot',
  'input_audio',
  'video_url',
  'input_video',
]);

/** Reads a string or a list of parts, in which plain text is of kind `textKind`. */
export function readParts(parts: unknown, textKind: ItemKind): Content[] {
  return readEach(parts, (part) => readPart(part, textKind));
}

function readPart(part: unknown, textKind: ItemKind): Content[] {
  if (!isObject(part)) return [typeof part === 'string' ? content(textKind, part) : otherContent(part)];
  const type = stringOf(part.type) ?? '';
  if (TEXT_TYPES.has(type) && typeof part.text === 'string') return [content(textKind, part.text)];
  if (THINKING_TYPES.has(type) && typeof part.text === 'string') return [content('thinking', part.text)];
  if (type === 'refusal' && typeof part.refusal === 'string') return [content(textKind, part.refusal)];
  if (type === 'thinking' && part.thinking !== undefined) return readParts(part.thinking, 'thinking');
  if (MEDIA_TYPES.has(type)) return [image({ url: objectOf(part.image_url).url ?? part.image_url })];
  if (type === 'input_file' || type === 'file') return [readFile(objectOf(part.file ?? part), textKind)];
  if (looksLikeCall(type)) {
    return [callContent('tool_call', stringOf(part.name) ?? type, part.input ?? part, stringOf(part.id))];
  }
  return [otherContent(withoutCacheMarker(part))];
}

function readFile({ file_data: dataUrl }: JsonObject, textKind: ItemKind): Content {
  const url = stringOf(dataUrl) ?? '';
  const [head = '', mediaType] = /^data:([^,]{0,200});base64,/.exec(url) ?? [];
  return attachment(mediaType, url.slice(head.length), textKind);
}

/** Clients take no arguments for an empty object. */
export function functionArguments(json: unknown): unknown {
  return json === undefined || json === null || json === '' ? {} : parsedArguments(json);
}

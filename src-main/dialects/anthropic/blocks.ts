import type { ItemKind } from '../../contract/exchange.ts';
import { canonicalJson, isObject, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';
import { image, merge, parsedArguments, readEach, SEALED_THINKING, withoutCacheMarker } from '../contents.ts';
import { callContent, content, looksLikeCall, otherContent, type Content } from '../items.ts';

/** Reads a string or a list of blocks, in which plain text is of kind `textKind`. */
export function readBlocks(blocks: unknown, textKind: ItemKind): Content[] {
  return readEach(blocks, (block) => readBlock(block, textKind));
}

export function readBlock(block: unknown, textKind: ItemKind): Content[] {
  if (!isObject(block)) return [typeof block === 'string' ? content(textKind, block) : otherContent(block)];
  const type = stringOf(block.type) ?? '';
  if (type === 'text' && typeof block.text === 'string') return [content(textKind, block.text)];
  if (type === 'thinking' && typeof block.thinking === 'string') return [content('thinking', block.thinking)];
  if (type === 'redacted_thinking') return [SEALED_THINKING];
  if (type === 'image') return [readImage(objectOf(block.source))];
  if (type === 'document') return readDocument(block, textKind);
  if (type === 'search_result')
    return merge(textKind, [block.title, block.source], readBlocks(block.content, textKind));
  if (looksLikeCall(type)) return [readCall(type, block)];
  if (type.endsWith('tool_result')) return readResult(type, block);
  return [otherContent(withoutCacheMarker(block))];
}

function readCall(type: string, block: JsonObject): Content {
  const { type: _type, id, name, ...rest } = withoutCacheMarker(block);
  const kind = type === 'server_tool_use' ? type : 'tool_call';
  const isKnown = type === 'tool_use' || type === 'server_tool_use' || type === 'mcp_tool_use';
  // A call of an unknown type may keep its arguments under any key.
  const input = 'input' in rest && (isKnown || Object.keys(rest).length === 1) ? rest.input : rest;
  return callContent(kind, stringOf(name) ?? type, parsedArguments(input), stringOf(id));
}

function readResult(type: string, block: JsonObject): Content[] {
  const callId = stringOf(block.tool_use_id);
  // The provider's own tools each answer in a shape of their own.
  const isText = type === 'tool_result' || type === 'mcp_tool_result';
  if (!isText)
    return [content('tool_result', canonicalJson(block.content ?? withoutCacheMarker(block)), undefined, callId)];
  return merge('tool_result', [], readBlocks(block.content, 'tool_result'), callId);
}

function readDocument(block: JsonObject, textKind: ItemKind): Content[] {
  const source = objectOf(block.source);
  const labels = [block.title, block.context];
  if (source.type === 'text') return merge(textKind, labels, readBlocks(source.data, textKind));
  if (source.type === 'content') return merge(textKind, labels, readBlocks(source.content, textKind));
  const isPdf = source.media_type === 'application/pdf' || source.type === 'url' || source.type === 'file';
  if (!isPdf) return [otherContent(withoutCacheMarker(block))];
  // Like an image, a PDF has no text that we can hand over.
  return labels.some(stringOf) ? merge(textKind, labels, [readImage(source)]) : [readImage(source)];
}

function readImage({ media_type: type, data: base64, url }: JsonObject): Content {
  return image({ type, base64, url });
}

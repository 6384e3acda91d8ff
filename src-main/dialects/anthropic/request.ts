import type { ItemKind } from '../../contract/exchange.ts';
import { decodeText, isObject, objectOf, parseJson, stringOf, tryParseJson } from '../../outline/json.ts';
import { Outliner, parseRest } from '../../outline/outliner.ts';
import type { RequestReading } from '../dialect.ts';
import { ItemList, otherContent, type Content } from '../items.ts';
import { unknownDialect } from '../unknown.ts';
import { readBlock, readBlocks, readTool } from './blocks.ts';

const TEXT_KIND_OF_ROLE = new Map<unknown, ItemKind>([
  ['user', 'user_message'],
  ['assistant', 'assistant_message'],
  ['system', 'system'],
]);

const LIST_READERS = new Map<string, (element: unknown) => Content[]>([
  ['system', (block): Content[] => readBlock(block, 'system')],
  ['tools', (tool): Content[] => [readTool(tool)]],
  ['messages', readMessage],
]);

const outliner = new Outliner<Content[]>({
  wants: (list): boolean => LIST_READERS.has(list),
  read: (list, value): Content[] => LIST_READERS.get(list)?.(parseJson(decodeText(value))) ?? [],
  partsOf: (contents): number => contents.length,
});

/** Items come in reading order, whatever the order of the keys: system prompt, tools, conversation. */
export function readRequest(body: Buffer, path: string): RequestReading {
  const pieces = outliner.outline(body);
  const rest = objectOf(parseRest(body, pieces));
  if (!Array.isArray(rest.messages)) return unknownDialect.readRequest(body, path);

  const list = new ItemList().add(readBlocks(rest.system, 'system'));
  for (const piece of pieces) if (piece.list === 'system') list.add(piece.reading);
  if (!Array.isArray(rest.tools)) list.add(readBlocks(rest.tools, 'other'));
  for (const piece of pieces) if (piece.list === 'tools') list.add(piece.reading);
  for (const piece of pieces) if (piece.list === 'messages') list.addMessage(piece.reading);
  return { items: list.items, model: stringOf(rest.model), session: sessionIn(rest.metadata) };
}

function readMessage(message: unknown): Content[] {
  if (!isObject(message) || message.content === undefined) return [otherContent(message)];
  return readBlocks(message.content, TEXT_KIND_OF_ROLE.get(message.role) ?? 'other');
}

/** Claude Code writes a JSON document into `user_id`. */
function sessionIn(metadata: unknown): string | undefined {
  return stringOf(objectOf(tryParseJson(stringOf(objectOf(metadata).user_id) ?? '')).session_id);
}

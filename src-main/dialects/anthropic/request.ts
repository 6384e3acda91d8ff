import type { ItemKind } from '../../contract/exchange.ts';
import { isObject, objectOf, stringOf, tryParseJson } from '../../outline/json.ts';
import { toolDefinition } from '../contents.ts';
import type { Purpose, RequestReading } from '../dialect.ts';
import { ItemList } from '../item-list.ts';
import { otherContent, type Content } from '../items.ts';
import { requestLists } from '../request-lists.ts';
import { unknownDialect } from '../unknown.ts';
import { readBlock, readBlocks } from './blocks.ts';

const TEXT_KIND_OF_ROLE = new Map<unknown, ItemKind>([
  ['user', 'user_message'],
  ['assistant', 'assistant_message'],
  ['system', 'system'],
]);

const outline = requestLists({
  system: (block) => readBlock(block, 'system'),
  tools: (tool) => [toolDefinition(tool)],
  messages: readMessage,
});

/** Items come in reading order, whatever the order of the keys: system prompt, tools, conversation. */
export function readRequest(body: Buffer, path: string, purpose?: Purpose): RequestReading {
  const { rest, elementsOf } = outline(body, purpose);
  if (!Array.isArray(rest.messages)) return unknownDialect.readRequest(body, path);

  const list = new ItemList();
  for (const element of [...elementsOf('system'), ...elementsOf('tools')]) list.add(element);
  for (const message of elementsOf('messages')) list.addMessage(message);
  return { items: list.place(), model: stringOf(rest.model), session: sessionIn(rest.metadata) };
}

function readMessage(message: unknown): Content[] {
  if (!isObject(message) || message.content === undefined) return [otherContent(message)];
  return readBlocks(message.content, TEXT_KIND_OF_ROLE.get(message.role) ?? 'other');
}

/** Claude Code writes a JSON document into `user_id`. */
function sessionIn(metadata: unknown): string | undefined {
  return stringOf(objectOf(tryParseJson(stringOf(objectOf(metadata).user_id) ?? '')).session_id);
}

import { objectOf, stringOf, type JsonObject } from '../../outline/json.ts';
import { readEach } from '../contents.ts';
import type { Purpose, RequestReading } from '../dialect.ts';
import { ItemList } from '../item-list.ts';
import { readParts } from '../openai/parts.ts';
import { requestLists } from '../request-lists.ts';
import { unknownDialect } from '../unknown.ts';
import { readItem, readTool } from './items.ts';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const outline = requestLists({ tools: readTool, input: readItem });

export function readRequest(body: Buffer, path: string, purpose?: Purpose): RequestReading {
  const { rest, elementsOf } = outline(body, purpose);
  if ((rest.input ?? rest.prompt) === undefined) return unknownDialect.readRequest(body, path);

  const list = new ItemList().add(
    readEach(rest.instructions, (each) => (typeof each === 'string' ? readParts(each, 'system') : readItem(each))),
  );
  for (const tool of elementsOf('tools')) list.add(tool);
  // A stored prompt is filled in with these.
  list.addMessage(readParts(Object.values(objectOf(objectOf(rest.prompt).variables)), 'user_message'));
  for (const item of elementsOf('input')) list.addMessage(item);
  return { items: list.place(), model: stringOf(rest.model), session: sessionIn(rest) };
}

/** Codex's cache key is its conversation's id. Other clients share one key, a label, among conversations. */
function sessionIn({
  client_metadata: metadata,
  conversation,
  prompt_cache_key: cacheKey,
}: JsonObject): string | undefined {
  const own = objectOf(metadata).session_id ?? objectOf(conversation).id ?? conversation;
  return stringOf(own) ?? UUID.exec(stringOf(cacheKey) ?? '')?.[0];
}

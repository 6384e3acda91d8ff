import { objectOf, stringOf } from '../../outline/json.ts';
import { toolDefinition } from '../contents.ts';
import type { Purpose, RequestReading } from '../dialect.ts';
import { ItemList } from '../item-list.ts';
import type { Content } from '../items.ts';
import { readParts } from '../openai/parts.ts';
import { requestLists } from '../request-lists.ts';
import { unknownDialect } from '../unknown.ts';
import { readMessage } from './message.ts';

const outline = requestLists({ tools: readTool, functions: readTool, messages: readMessage });

export function readRequest(body: Buffer, path: string, purpose?: Purpose): RequestReading {
  const { rest, elementsOf } = outline(body, purpose);
  if (!Array.isArray(rest.messages)) return unknownDialect.readRequest(body, path);

  const list = new ItemList();
  for (const tool of [...elementsOf('tools'), ...elementsOf('functions')]) list.add(tool);
  for (const message of elementsOf('messages')) list.addMessage(message);
  // The reply that the client expects, which is usually a file that it is editing.
  list.add(readParts(objectOf(rest.prediction).content, 'other'));
  return { items: list.place(), model: stringOf(rest.model), session: stringOf(rest.session_id) };
}

function readTool(tool: unknown): Content[] {
  const { function: declared, custom } = objectOf(tool);
  return [toolDefinition(tool, objectOf(declared ?? custom ?? tool).name)];
}

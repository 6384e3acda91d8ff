import type { ItemKind } from '../../contract/exchange.ts';
import { isObject, objectOf, stringOf } from '../../outline/json.ts';
import { readEach, toolDefinition } from '../contents.ts';
import type { Purpose, RequestReading } from '../dialect.ts';
import { ItemList } from '../item-list.ts';
import { otherContent, type Content } from '../items.ts';
import { requestLists } from '../request-lists.ts';
import { unknownDialect } from '../unknown.ts';
import { camelCased } from './fields.ts';
import { ModelTurn } from './model-turn.ts';
import { readPart } from './parts.ts';

/** The usual body stands alone, or is wrapped: by Code Assist, or for counting tokens. */
const WRAPPERS = ['', 'request', 'generateContentRequest', 'generate_content_request'];

const within = (wrapper: string, list: string): string => (wrapper === '' ? list : `${wrapper}.${list}`);

const outline = requestLists(
  Object.fromEntries(
    WRAPPERS.flatMap((wrapper) => [
      [within(wrapper, 'tools'), readTool],
      [within(wrapper, 'contents'), readTurn],
    ]),
  ),
);

export function readRequest(body: Buffer, path: string, purpose?: Purpose): RequestReading {
  const { rest, elementsOf } = outline(body, purpose);
  const bodies = WRAPPERS.map((wrapper) => objectOf(wrapper === '' ? rest : rest[wrapper]));
  if (bodies.every(({ contents }) => contents === undefined)) return unknownDialect.readRequest(body, path);

  const list = new ItemList();
  for (const instruction of bodies.flatMap((each) => [each.systemInstruction, each.system_instruction])) {
    list.add(readEach(instruction, (each) => readContent(each, 'system')));
  }
  for (const tool of WRAPPERS.flatMap((wrapper) => elementsOf(within(wrapper, 'tools')))) list.add(tool);
  for (const turn of WRAPPERS.flatMap((wrapper) => elementsOf(within(wrapper, 'contents')))) list.addMessage(turn);

  const { model: wrappedModel, session_id: session } = objectOf(rest.request);
  const model = /\/(?:models|tunedModels)\/([^/]+):\w+\/?$/.exec(path)?.[1] ?? stringOf(rest.model ?? wrappedModel);
  return { items: list.place(), model: model?.replace(/^models\//, ''), session: stringOf(session) };
}

function readTurn(turn: unknown): Content[] {
  const { role, parts } = objectOf(turn);
  if (role !== 'model' || parts === undefined) return readContent(turn, role === 'system' ? 'system' : 'user_message');
  const said = new ModelTurn();
  said.take(parts);
  return said.contents();
}

function readContent(content: unknown, textKind: ItemKind): Content[] {
  return readEach(objectOf(content).parts ?? [content], (part) => readPart(part, textKind));
}

/** One entry of `tools` has a list of functions, or names tools that Google runs. */
function readTool(tool: unknown): Content[] {
  if (!isObject(tool)) return [otherContent(tool)];
  return Object.entries(camelCased(tool)).flatMap(([key, value]) =>
    key === 'functionDeclarations'
      ? readEach(value, (declared) => [toolDefinition(declared)])
      : [toolDefinition({ [key]: value }, key)],
  );
}

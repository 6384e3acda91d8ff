import type { Item } from '../contract/exchange.ts';
import { objectOf, stringOf } from '../outline/json.ts';

const LENGTH = 120;
/** Beyond this, a call's arguments are not worth parsing for one line. */
const MAX_CALL_BYTES = 256 * 1024;
/** The argument that says most about a call, in the agents' own tools. */
const TELLING_ARGUMENTS = ['command', 'cmd', 'file_path', 'path', 'pattern', 'url', 'query', 'description'];

/** What the request adds to the conversation, in a line. */
export function requestHeadline(items: readonly Item[]): string | undefined {
  const newest = items.findLast(({ kind }) => kind === 'user_message' || kind === 'tool_result');
  if (newest?.kind === 'tool_result') return oneLine(`Result of ${newest.name ?? 'a tool'}`);
  return newest && oneLine(newest.text);
}

/** What the reply does, in a line. */
export function replyHeadline(items: readonly Item[]): string | undefined {
  const call = items.find(({ kind }) => kind === 'tool_call');
  if (call) return oneLine([call.name, tellingArgument(call)].filter(Boolean).join(': '));
  const said = items.findLast(({ kind, size }) => kind === 'assistant_message' && size > 0);
  return said && oneLine(said.text);
}

function tellingArgument({ text, size }: Item): string | undefined {
  if (size > MAX_CALL_BYTES) return undefined;
  const { input } = objectOf(JSON.parse(text));
  return stringOf(input) ?? TELLING_ARGUMENTS.map((key) => stringOf(objectOf(input)[key])).find(Boolean);
}

function oneLine(text: string): string {
  const line = text
    .slice(0, 4 * LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return (line.length > LENGTH ? `${line.slice(0, LENGTH - 1)}…` : line).toWellFormed();
}

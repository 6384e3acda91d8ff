import type { Item, ItemKind } from '../../src-main/contract/exchange.ts';

const WRITTEN_BY_MODEL = new Set<ItemKind>(['assistant_message', 'thinking', 'tool_call', 'server_tool_use']);

export interface RequestParts {
  /** What came after the model last spoke. */
  fresh: Item[];
  earlier: Item[];
  system: Item[];
  tools: Item[];
}

/** Agents resend the whole conversation each turn. This finds the part that is news. */
export function splitRequest(items: Item[]): RequestParts {
  // A system message inside the conversation has a turn; the system prompt has none.
  const {
    system = [],
    tools = [],
    messages = [],
  } = Object.groupBy(items, ({ kind, turn }) => {
    if (kind === 'tool_definition') return 'tools';
    return kind === 'system' && turn === undefined ? 'system' : 'messages';
  });
  // A request may end with the start of the model's answer, which is new as well.
  const lastInput = messages.findLastIndex(({ kind }) => !WRITTEN_BY_MODEL.has(kind));
  const start = messages.findLastIndex(({ kind }, index) => index < lastInput && WRITTEN_BY_MODEL.has(kind)) + 1;
  return { fresh: messages.slice(start), earlier: messages.slice(0, start), system, tools };
}

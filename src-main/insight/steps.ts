import type { Item, ItemKind } from '../contract/exchange.ts';
import type { Part } from '../contract/insight.ts';

const WRITTEN_BY_MODEL = new Set<ItemKind>(['assistant_message', 'thinking', 'tool_call', 'server_tool_use']);
/** Keeps a step small, whatever follows a result. The rest become steps of their own. */
const MOST_RESULTS = 8;

export interface WholeStep {
  item: Item;
  results: Item[];
}

export const isByModel = ({ kind }: Item): boolean => WRITTEN_BY_MODEL.has(kind);
export const bytesOf = (items: readonly Item[]): number => items.reduce((sum, { size }) => sum + size, 0);

/** Formats differ in where they put the system prompt. It is whatever of that kind precedes the first prompt. */
export function splitRequest(items: readonly Item[]): Record<'system' | 'tools' | 'messages', Item[]> {
  const parts = Object.groupBy(items, ({ kind, turn }) => {
    if (kind === 'tool_definition') return 'tools';
    return kind === 'system' && turn === undefined ? 'system' : 'messages';
  });
  return { system: parts.system ?? [], tools: parts.tools ?? [], messages: parts.messages ?? [] };
}

export function partsOf(request: readonly Item[], reply: readonly Item[]): Record<Part, WholeStep[]> {
  const { system, tools, messages } = splitRequest(request);
  // A request may end with the start of the model's answer, which is new as well.
  const lastInput = messages.findLastIndex((item) => !isByModel(item));
  const start = messages.findLastIndex((item, index) => index < lastInput && isByModel(item)) + 1;
  const news = new Set(messages.slice(start));
  const conversation = paired(messages);
  const fresh = conversation.filter(({ item, results }) => news.has(item) || results.some((each) => news.has(each)));
  return { fresh, conversation, system: paired(system), tools: paired(tools), reply: paired(reply) };
}

/** Puts each result, with the images that follow it, beside its call. Calls without ids are answered in order. */
export function paired(items: readonly Item[]): WholeStep[] {
  const steps: WholeStep[] = [];
  const open = new Map<string, { calls: WholeStep[]; next: number }>();
  let answered: WholeStep | undefined;
  for (const item of items) {
    const key = item.callId === undefined ? `name ${item.name}` : `id ${item.callId}`;
    const queue = open.get(key) ?? { calls: [], next: 0 };
    if (item.kind === 'tool_result') answered = queue.next < queue.calls.length ? queue.calls[queue.next++] : undefined;
    else if (item.kind !== 'image' || answered?.results.length === MOST_RESULTS) answered = undefined;
    if (answered) {
      answered.results.push(item);
      continue;
    }
    const step = { item, results: [] };
    steps.push(step);
    if (item.kind === 'tool_call' || item.kind === 'server_tool_use') open.set(key, queue).get(key)?.calls.push(step);
  }
  return steps;
}

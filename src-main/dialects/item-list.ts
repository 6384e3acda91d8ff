import type { Item } from '../contract/exchange.ts';
import { MAX_ITEMS, tooManyItems, type Content } from './items.ts';
import { mediaOf, withMedia } from './media.ts';

/** A result nearly always follows its call this closely, which spares indexing the whole history on every turn. */
const NEAR_ITEMS = 48;

type Part = readonly Content[];

interface Placed {
  parts: Part[];
  isMessage: boolean[];
  /** After each part: how many items there are, and which turn it is. */
  marks: { end: number; turn: number | undefined }[];
  items: Item[];
}

/** Each conversation as it was last placed, by its first message. The outliner gives the same part for what is resent. */
const PLACED = new WeakMap<Part, Placed>();

/** Gives contents their positions and turns, and names each result after its call. */
export class ItemList {
  readonly #parts: Part[] = [];
  readonly #isMessage: boolean[] = [];

  add(contents: Part, isMessage = false): this {
    this.#parts.push(contents);
    this.#isMessage.push(isMessage);
    return this;
  }

  /** Adds one message of the conversation. A prompt begins a turn; a tool's result continues one. */
  addMessage(contents: Part): this {
    return this.add(contents, true);
  }

  /** Requests that resend a history share its items, so nothing may change one. */
  place(): Item[] {
    const [parts, isMessage] = [this.#parts, this.#isMessage];
    const opening = parts.find((part, n) => isMessage[n] && part.length > 0);
    const earlier = opening && PLACED.get(opening);
    const differs = parts.findIndex(
      (part, n) => isMessage[n] !== earlier?.isMessage[n] || !isSame(part, earlier?.parts[n]),
    );
    const marks = earlier?.marks.slice(0, differs === -1 ? parts.length : differs) ?? [];
    const items = earlier?.items.slice(0, marks.at(-1)?.end ?? 0) ?? [];

    const toolOf = toolFinder(items);
    for (let turn = marks.at(-1)?.turn; marks.length < parts.length; marks.push({ end: items.length, turn })) {
      const contents = parts[marks.length] ?? [];
      if (items.length + contents.length > MAX_ITEMS) throw tooManyItems();
      if (isMessage[marks.length] && beginsTurn(contents)) turn = (turn ?? 0) + 1;
      for (const each of contents) {
        const { kind, digest, size, text, callId } = each;
        const name = kind === 'tool_result' && callId !== undefined ? (toolOf(callId) ?? each.name) : each.name;
        const item = { id: String(items.length), kind, digest, size, text, name, callId, turn };
        items.push(kind === 'image' ? withMedia(item, mediaOf(each)) : item);
      }
    }
    if (opening) PLACED.set(opening, { parts, isMessage, marks, items });
    return items;
  }
}

function beginsTurn(contents: Part): boolean {
  return contents.some(({ kind }) => kind === 'user_message') && !contents.some(({ kind }) => kind === 'tool_result');
}

/** What stands outside a list, such as a system prompt in a string, is read anew each time. */
function isSame(part: Part, other: Part | undefined): boolean {
  const isSameAt = ({ kind, digest, name, callId }: Content, n: number): boolean => {
    const twin = other?.[n];
    return (
      kind === twin?.kind && kind !== 'image' && digest === twin.digest && name === twin.name && callId === twin.callId
    );
  };
  return part === other || (part.length === other?.length && part.every(isSameAt));
}

/** Gives the tool of the newest call with an id, among items that go on growing. */
function toolFinder(items: readonly Item[]): (callId: string) => string | undefined {
  const tools = new Map<string | undefined, string | undefined>();
  let indexed = 0;
  return (callId) => {
    const near = items.slice(Math.max(indexed, items.length - NEAR_ITEMS));
    const call = near.findLast((item) => item.callId === callId && item.kind !== 'tool_result');
    if (call) return call.name;
    for (const item of items.slice(indexed)) if (item.kind !== 'tool_result') tools.set(item.callId, item.name);
    indexed = items.length;
    return tools.get(callId);
  };
}

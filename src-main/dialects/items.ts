import type { Item, ItemKind } from '../contract/exchange.ts';
import { canonicalJson, Unreadable } from '../outline/json.ts';
import { digestOf } from '../signing/digest.ts';
import { mediaOf, withMedia } from './media.ts';

export const MAX_ITEMS = 200_000;
const NEAR_CALLS = 16;

export const tooManyItems = (): Unreadable => new Unreadable('it has too many items');

/** An item before it has a position. The same content serves every request that resends it. */
export type Content = Omit<Item, 'id' | 'turn'>;

export function content(kind: ItemKind, text: string, name?: string, callId?: string): Content {
  return { kind, text, digest: digestOf(text), size: Buffer.byteLength(text), name, callId };
}

export function callContent(
  kind: 'tool_call' | 'server_tool_use',
  name: string,
  input: unknown,
  callId: string | undefined,
): Content {
  return content(kind, canonicalJson({ name, input }), name, callId);
}

export function otherContent(value: unknown): Content {
  return content('other', canonicalJson(value));
}

/** A type that we have never seen may still be something that the agent will run. */
export function looksLikeCall(type: string): boolean {
  return type.endsWith('_call') || type.endsWith('tool_use');
}

const isPrompt = ({ kind }: Content): boolean => kind === 'user_message';
const isResult = ({ kind }: Content): boolean => kind === 'tool_result';

/** Gives contents their positions and turns, and names each result after its call. */
export class ItemList {
  readonly items: Item[] = [];
  readonly #calls: Content[] = [];
  /** Of the first `#indexed` calls. */
  readonly #toolOfCall = new Map<string | undefined, string | undefined>();
  #indexed = 0;
  #turn: number | undefined;

  add(contents: readonly Content[]): this {
    if (this.items.length + contents.length > MAX_ITEMS) throw tooManyItems();
    for (const each of contents) {
      const { kind, digest, size, text, name, callId } = each;
      const answers = kind === 'tool_result';
      if (callId !== undefined && !answers) this.#calls.push(each);
      const tool = answers && callId !== undefined ? (this.#toolOf(callId) ?? name) : name;
      const item = {
        id: String(this.items.length),
        kind,
        digest,
        size,
        text,
        name: tool,
        callId,
        turn: this.#turn,
      };
      this.items.push(kind === 'image' ? withMedia(item, mediaOf(each)) : item);
    }
    return this;
  }

  /** Adds one message of the conversation. A prompt begins a turn; a tool's result continues one. */
  addMessage(contents: readonly Content[]): this {
    if (contents.some(isPrompt) && !contents.some(isResult)) this.#turn = (this.#turn ?? 0) + 1;
    return this.add(contents);
  }

  /** A result nearly always follows its call closely, which spares indexing the whole history on every turn. */
  #toolOf(callId: string): string | undefined {
    const calls = this.#calls;
    for (let at = calls.length - 1; at >= Math.max(this.#indexed, calls.length - NEAR_CALLS); at--)
      if (calls[at]?.callId === callId) return calls[at]?.name;
    for (const { callId: id, name } of calls.slice(this.#indexed)) this.#toolOfCall.set(id, name);
    this.#indexed = calls.length;
    return this.#toolOfCall.get(callId);
  }
}

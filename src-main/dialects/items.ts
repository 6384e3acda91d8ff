import type { Item, ItemKind } from '../contract/exchange.ts';
import { canonicalJson, Unreadable } from '../outline/json.ts';
import { digestOf } from '../signing/digest.ts';

export const MAX_ITEMS = 200_000;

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

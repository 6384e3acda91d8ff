import type { HeaderPairs } from '../contract/exchange.ts';
import { Unreadable } from '../outline/json.ts';
import { joinedApart } from '../outline/memory.ts';
import { codingsOf, decodeBody } from '../proxy/codings.ts';
import type { Message } from '../record/entries.ts';

export interface Decoded {
  /** For the record. */
  message: Message;
  /** Absent when it could not be decoded. */
  body?: Buffer;
  unreadable?: string;
}

/** Joins a body and decodes a copy. The chunks themselves are what is forwarded. */
export async function decode(headers: HeaderPairs, chunks: readonly Buffer[]): Promise<Decoded> {
  const wire = joinedApart(chunks);
  const codings = codingsOf(headers);
  if (codings.length === 0) return { message: { headers, wire }, body: wire };
  try {
    const decoded = await decodeBody(wire, codings);
    return { message: { headers, wire, decoded }, body: decoded };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { message: { headers, wire, decoded: null }, unreadable: error.message };
  }
}

export function cannotRead(what: 'request' | 'reply', cause: string | undefined): string | undefined {
  return cause && `The ${what} cannot be read: ${cause}`;
}

import { isUtf8 } from 'node:buffer';
import { LRUCache } from 'lru-cache';
import type { Item, Side } from '../contract/exchange.ts';
import { identity } from '../insight/compare.ts';
import { isByModel } from '../insight/steps.ts';
import { isPartlyErased } from '../record/entries.ts';
import type { ReadMessage } from '../record/message-reader.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { changed } from './checked-content.ts';

const SESSIONS_REMEMBERED = 256;

/** A side's message, or why there is none. */
export function sideOf(stored: StoredExchange, side: Side): ReadMessage | 'absent' | 'erased' {
  const message = stored.message(side);
  if (message === 'edited') throw changed();
  return message;
}

export function wasErased(side: ReturnType<typeof sideOf>): boolean {
  return typeof side === 'string' ? side === 'erased' : isPartlyErased(side);
}

/** JSON can carry only text, so other bytes go as base64. */
export function bodyInJson({ body }: ReadMessage): { text: string; encoding?: 'base64' } {
  return isUtf8(body) ? { text: body.toString() } : { text: body.toString('base64'), encoding: 'base64' };
}

/** Tells which of a request's items its session has not shown before. It is given the exchanges oldest first. */
export class News {
  readonly #shown = new LRUCache<string, Set<string>>({ max: SESSIONS_REMEMBERED });

  of(session: string, request: readonly Item[], reply: readonly Item[]): Item[] {
    const shown = this.#shown.get(session) ?? new Set<string>();
    this.#shown.set(session, shown);
    // The second "ok" of a conversation is not the first one again.
    const copies = new Map<string, number>();
    const isNew = (item: Item, place = ''): boolean => {
      const key = identity(item);
      const copy = copies.set(key, (copies.get(key) ?? 0) + 1).get(key);
      const before = shown.size;
      return shown.add(`${key} ${copy}`).add(`${key} ${copy}${place}`).size > before;
    };
    // Nor is it after a compaction, so what follows the model's last words is also told by where it stands.
    const spoke = request.findLastIndex(isByModel);
    const isLatest = ({ kind }: Item, at: number): boolean =>
      at > spoke && (kind === 'user_message' || kind === 'tool_result');
    const news = request.filter((item, at) =>
      isNew(item, isLatest(item, at) ? ` after ${request[spoke]?.digest}` : ''),
    );
    for (const item of reply) isNew(item);
    return news;
  }
}

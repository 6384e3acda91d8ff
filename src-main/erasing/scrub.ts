import { ERASED } from '../contract/erasing.ts';
import type { HeaderPairs, Item } from '../contract/exchange.ts';
import { rewriteBody } from './rewrite.ts';
import { itself, itsParts, itsQuotes } from './rules.ts';
import { contentOf, type Wanted } from './wanted.ts';

export interface Scrubbed {
  headers: HeaderPairs;
  body: Buffer;
  items: Item[];
  /** The ids of the items that changed, or `all` where nothing of the body is left. */
  erased: string[] | 'all';
}

export const NOTHING_LEFT: Scrubbed = { headers: [], body: Buffer.alloc(0), items: [], erased: 'all' };

/**
 * A message without the item. The result is read again as any body is, and if the item is still in it, in a spelling
 * that no rule knew, the whole body goes.
 */
export function scrub(
  wanted: Wanted,
  message: { headers: HeaderPairs; body: Buffer },
  readItems: (body: Buffer) => Item[],
): Scrubbed {
  const before = readItems(message.body);
  let { body } = message;
  let items = before;
  for (const rule of [itself, itsParts, itsQuotes]) {
    const applies =
      rule === itsQuotes ? wanted.isIn({ headers: [], body }, items) : items.some((each) => wanted.isSame(each));
    if (!applies) continue;
    body = Buffer.from(rewriteBody(body.toString(), rule(wanted)));
    items = readItems(body);
  }
  const quotes = itsQuotes(wanted);
  const headers = message.headers.map(([name, value]): [string, string] => [name, quotes.text(value, name)]);
  if (wanted.isIn({ headers, body }, items)) return NOTHING_LEFT;
  const changed = items.filter(
    (item, at) => contentOf(item).includes(ERASED) && contentOf(item) !== contentOf(before[at] ?? item),
  );
  return { headers, body, items, erased: changed.map(({ id }) => id) };
}

import type { Item, Stage } from '../contract/exchange.ts';
import type { IndexRow } from '../record/exchange-index.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { casesOf, type RecordedCase } from './cases.ts';
import { isTurn } from './replayed.ts';

const MOST_EXCHANGES = 48;
const MOST_NEW_BYTES = 512 * 1024;

export interface ReadExchange {
  index: IndexRow;
  cases: RecordedCase[] | undefined;
  isTurn: boolean;
}

/** Some exchanges of a conversation, and the items that each did not have in the same place the time before. */
export interface Stretch {
  exchanges: ReadExchange[];
  news: Map<Stage, Item[]>;
}

export function* stretchesOf(conversation: IndexRow[], load: (index: IndexRow) => StoredExchange): Generator<Stretch> {
  const before = new Map<Stage, readonly Item[]>();
  let stretch: Stretch = { exchanges: [], news: new Map() };
  let bytes = 0;
  for (const index of conversation) {
    const stored = load(index);
    const [cases, { request }] = [casesOf(stored), stored];
    stretch.exchanges.push({ index, cases, isTurn: !!cases?.length && !!request && isTurn(request) });
    for (const { stage, items } of cases ?? []) {
      const [earlier, news] = [before.get(stage) ?? [], stretch.news.get(stage) ?? []];
      for (const item of items.filter(({ digest }, at) => digest !== earlier[at]?.digest)) {
        news.push({ ...item, id: String(news.length) });
        bytes += item.size;
      }
      stretch.news.set(stage, news);
      before.set(stage, items);
    }
    if (stretch.exchanges.length < MOST_EXCHANGES && bytes < MOST_NEW_BYTES) continue;
    yield stretch;
    [stretch, bytes] = [{ exchanges: [], news: new Map() }, 0];
  }
  if (stretch.exchanges.length > 0) yield stretch;
}

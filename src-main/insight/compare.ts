/** Compares the items of two requests, in time linear in their number. */

import type { Item } from '../contract/exchange.ts';
import { mediaOf } from '../dialects/media.ts';
import { digestOf } from '../signing/digest.ts';
import { bytesOf, isByModel, splitRequest } from './steps.ts';

const SPEAKS_OF_SUMMARY = /summar|compact|state_snapshot/i;

/** One of the two is absent for an item that was added or removed. */
export interface Difference {
  before?: Item | undefined;
  after?: Item | undefined;
}

export interface Comparison {
  /** In the order in which providers cache: tools, system prompt, history. What a turn appends is no difference. */
  differences: Difference[];
  kept: Item[];
  dropped: Item[];
  added: Item[];
  compacted: boolean;
}

export function compare(previous: readonly Item[], current: readonly Item[]): Comparison {
  const [before, after] = [splitRequest(previous), splitRequest(current)];
  const history = match(before.messages, after.messages);
  const compacted = isCompaction(before.messages, history);
  const differences = [
    ...differencesOf(before.tools, after.tools, false),
    ...differencesOf(before.system, after.system, false),
    ...differencesOf(before.messages, after.messages, true, !compacted),
  ];
  return { ...history, differences, compacted };
}

export function identity(item: Item): string {
  const media = item.kind === 'image' ? mediaOf(item) : undefined;
  return item.kind + (media ? digestOf(media.base64 ?? media.url ?? '') : item.digest);
}

function match(before: Item[], after: Item[]): Pick<Comparison, 'kept' | 'dropped' | 'added'> {
  const unclaimed = Map.groupBy(before.toReversed(), identity);
  const claimed = new Set<Item>();
  const { kept = [], added = [] } = Object.groupBy(after, (item) => {
    const twin = unclaimed.get(identity(item))?.pop();
    return twin && claimed.add(twin) ? 'kept' : 'added';
  });
  return { kept, added, dropped: before.filter((item) => !claimed.has(item)) };
}

function differencesOf(wholeBefore: Item[], wholeAfter: Item[], grows: boolean, findEdits = true): Difference[] {
  const shared = wholeBefore.findIndex((item, at) => !wholeAfter[at] || identity(item) !== identity(wholeAfter[at]));
  if (shared === -1) return grows ? [] : wholeAfter.slice(wholeBefore.length).map((after) => ({ after }));
  const [before, after] = [wholeBefore.slice(shared), wholeAfter.slice(shared)];
  const { kept, dropped, added } = match(before, after);

  const role = ({ kind, name, callId, turn }: Item): string => JSON.stringify([kind, name, callId, turn]);
  const candidates = Map.groupBy(findEdits ? added.toReversed() : [], role);
  const replaced = dropped.map((item) => ({ before: item, after: candidates.get(role(item))?.pop() }));
  const replacements = new Set(replaced.map((difference) => difference.after));
  const lastKept = Number(kept.at(-1)?.id ?? -1);
  const inserted = added.filter(
    (item) => !replacements.has(item) && (!grows || !findEdits || Number(item.id) < lastKept),
  );

  // Positions count from the first difference, so that the two sides can be put in one order.
  const place = (difference: Difference): number =>
    difference.before
      ? Number(difference.before.id) - Number(before[0]?.id)
      : Number(difference.after?.id) - Number(after[0]?.id) - 0.5;
  const differences = [...replaced, ...inserted.map((item) => ({ after: item }))].sort((a, b) => place(a) - place(b));
  // The same items in another order are a difference too.
  return differences.length > 0 ? differences : [{ before: before[0], after: after[0] }];
}

/** No agent marks the turn after a compaction. The model's oldest words are gone, and a summary stands in for them. */
function isCompaction(before: Item[], { dropped, added }: Pick<Comparison, 'dropped' | 'added'>): boolean {
  const oldest = before.find(isByModel);
  if (!oldest || !dropped.includes(oldest) || bytesOf(dropped) < bytesOf(before) / 3) return false;
  return dropped.length > added.length && added.some(({ text }) => SPEAKS_OF_SUMMARY.test(text));
}

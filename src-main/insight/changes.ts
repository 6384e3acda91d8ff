import type { Item } from '../contract/exchange.ts';
import type { Change, Extent, TurnChanges } from '../contract/insight.ts';
import { sliceWhole } from '../contract/text-offsets.ts';
import { tryParseJson } from '../outline/json.ts';
import { compare, type Difference } from './compare.ts';
import { neighbour, type Source } from './source.ts';
import { bytesOf } from './steps.ts';

const MOST_CHANGES = 60;
const LONGEST_TEXT = 60_000;
const CONTEXT_CHARACTERS = 500;

export function turnChanges(source: Source, id: string): TurnChanges | null {
  const current = source.detail(id);
  const previous = neighbour(source, current, 'before');
  if (!previous) return null;
  const { differences, compacted, kept, dropped, added } = compare(
    source.detail(previous.id).request.items,
    current.request.items,
  );
  // What a compaction dropped is counted. Listed, it would bury the summary.
  const listed = compacted ? withoutItems(differences, new Set(dropped)) : differences;
  return {
    previous: { id: previous.id, at: previous.at, model: previous.model },
    compacted,
    history: { kept: extentOf(kept), dropped: extentOf(dropped), added: extentOf(added) },
    changes: listed.slice(0, MOST_CHANGES).map(changeOf),
    total: listed.length,
  };
}

export function changeOf({ before, after }: Difference): Change {
  const { kind = 'other', name, turn } = before ?? after ?? {};
  const how = before && after ? 'edited' : before ? 'removed' : 'added';
  return { how, kind, name, turn, ...narrowed(readable(before), readable(after)) };
}

/** One line of JSON makes a poor diff. */
function readable(item: Item | undefined): string {
  if (!item || (item.kind !== 'tool_definition' && item.kind !== 'tool_call') || item.size > LONGEST_TEXT)
    return item?.text ?? '';
  return JSON.stringify(tryParseJson(item.text) ?? item.text, null, 2).replace(/\\./g, (escape) =>
    escape === '\\n' ? '\n' : escape,
  );
}

function narrowed(before: string, after: string): Pick<Change, 'before' | 'after' | 'narrowed'> {
  if (Math.max(before.length, after.length) <= LONGEST_TEXT) return { before, after, narrowed: false };
  let same = 0;
  while (same < before.length && before.charCodeAt(same) === after.charCodeAt(same)) same++;
  const start = Math.max(0, same - CONTEXT_CHARACTERS);
  const cut = (text: string): string => sliceWhole(text, start, start + LONGEST_TEXT);
  return { before: cut(before), after: cut(after), narrowed: true };
}

function withoutItems(differences: Difference[], items: Set<Item>): Difference[] {
  return differences.filter(({ before }) => !before || !items.has(before));
}

function extentOf(items: Item[]): Extent {
  return { items: items.length, bytes: bytesOf(items) };
}

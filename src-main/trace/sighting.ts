import type { Item, Side } from '../contract/exchange.ts';
import type { Sighting } from '../contract/trace.ts';
import { sliceWhole } from '../contract/text-offsets.ts';
import { callHeadline } from '../dialects/call-headline.ts';
import { paired } from '../insight/steps.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import type { Place } from './findings.ts';
import { asBytes, type Needle } from './needle.ts';

const LONGEST_CALL = 200;

/** Tells where in an exchange the text is, down to the item and the call that read it. */
export function sightingIn(stored: StoredExchange, side: Side, place: Place, needle: Needle): Sighting {
  const { id, at, session, repo, model } = stored.summary();
  const where = { id, at, session, repo, model, side };
  const message = place === 'body' ? stored.message(side) : 'absent';
  const items = typeof message === 'string' ? [] : stored.items(side, message);
  const item = items.find(({ text }) => needle.isIn(asBytes(text)));
  if (!item) return { ...where, place, item: null, call: null };
  const { kind, name, path, turn } = item;
  return { ...where, place: 'item', item: { id: item.id, kind, name, path, turn }, call: callOf(item, items) };
}

function callOf(item: Item, items: readonly Item[]): string | null {
  const call = item.kind === 'tool_call' ? item : paired(items).find(({ results }) => results.includes(item))?.item;
  if (!call) return item.kind === 'tool_result' ? (item.name ?? null) : null;
  return sliceWhole(callHeadline(call).replace(/\s+/g, ' '), 0, LONGEST_CALL);
}

import type { Item, Side } from '../contract/exchange.ts';
import type { ShownItem } from '../contract/insight.ts';
import { sliceWhole } from '../contract/text-offsets.ts';
import { pictureOf } from './pictures.ts';

const TEXT_CHARACTERS = 12_000;
/** A call is JSON, and can be shown as a command or a diff only if it comes whole. */
const CALL_CHARACTERS = 120_000;

export function shown(item: Item, side: Side): ShownItem {
  const text = sliceWhole(item.text, 0, item.kind === 'tool_call' ? CALL_CHARACTERS : TEXT_CHARACTERS);
  const picture = item.kind === 'image' ? pictureOf(item) : undefined;
  return { ...item, side, text, cut: text.length < item.text.length, picture };
}

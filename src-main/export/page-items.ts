import { byteSize, plural } from '../contract/amounts.ts';
import type { Finding, Item, ItemKind } from '../contract/exchange.ts';
import { KIND_LABELS } from '../contract/item-labels.ts';
import { offsetAfter, sliceWhole } from '../contract/text-offsets.ts';
import { callHeadline } from '../dialects/call-headline.ts';
import { pictureOf, rasterBytes } from '../insight/pictures.ts';
import { isObject, objectOf, tryParseJson } from '../outline/json.ts';
import { markup, type Markup } from './markup.ts';

/** Longer texts start folded. */
const LONGEST_OPEN = { prose: 4000, code: 600 };
const SUMMARY_CHARACTERS = 120;
const LONGEST_CALL_TO_LAY_OUT = 1_000_000;

const PROSE = new Set<ItemKind>(['user_message', 'assistant_message', 'thinking', 'prompt', 'system']);
const BACKGROUND = new Set<ItemKind>(['system', 'tool_definition', 'thinking']);

/** One side's items. Tools come by the dozen, and so are folded into one row. */
export function itemsMarkup(items: readonly Item[], findings: readonly Finding[]): Markup {
  const byItem = Map.groupBy(findings, ({ item }) => item);
  const one = (item: Item): Markup =>
    row(item.kind, KIND_LABELS[item.kind], contentOf(item, byItem.get(item.id) ?? []));
  const { tools = [], others = [] } = Object.groupBy(items, ({ kind, id }) =>
    kind === 'tool_definition' && !byItem.has(id) ? 'tools' : 'others',
  );
  const definitions = tools.map((tool) => contentOf(tool, []));
  const folded = markup`<details><summary>${plural(tools.length, 'definition')}</summary>${definitions}</details>`;
  return markup`${tools.length > 0 && row('tools', 'Tools', folded)}${others.map(one)}`;
}

export function row(kind: string, label: string, content: Markup): Markup {
  return markup`<div class="item ${kind}"><span class="label">${label}</span>${content}</div>\n`;
}

function contentOf(item: Item, findings: Finding[]): Markup {
  const { kind, text, size } = item;
  if (kind === 'image') return pictureMarkup(item);
  if (text === '')
    return markup`<p class="muted">${[item.path, size > 0 ? 'Too large to keep' : 'Empty'].filter(Boolean).join(': ')}</p>`;
  const look = PROSE.has(kind) ? 'prose' : 'code';
  const isFlagged = findings.length > 0;
  const shown = kind === 'tool_call' && !isFlagged ? laidOut(text) : marked(text, findings);
  // A parser drops the first line break in a `pre`, which must not be one of the text's own.
  const whole = markup`<pre class="${look}">\n${shown}</pre>`;
  const title = kind === 'tool_call' ? callHeadline(item) : (item.name ?? item.path);
  const open = isFlagged || (!BACKGROUND.has(kind) && kind !== 'tool_call' && text.length <= LONGEST_OPEN[look]);
  if (open && title === undefined) return whole;
  const opening = title === undefined ? firstWords(text) : markup`<b>${firstWords(title)}</b>`;
  return markup`<details${open && ' open'}><summary><bdi>${opening}</bdi> · ${byteSize(size)}</summary>${whole}</details>`;
}

function firstWords(text: string): string {
  const words = sliceWhole(text, 0, SUMMARY_CHARACTERS).replace(/\s+/g, ' ');
  return text.length > SUMMARY_CHARACTERS ? `${words}…` : words;
}

/** A call's arguments as they were typed, and not as escaped JSON. */
function laidOut(call: string): string {
  const { input } = objectOf(call.length > LONGEST_CALL_TO_LAY_OUT ? undefined : tryParseJson(call));
  if (!isObject(input)) return typeof input === 'string' ? input : call;
  const lines = Object.entries(input).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return text.includes('\n') ? `${name}:\n${text.replace(/^/gm, '  ')}` : `${name}: ${text}`;
  });
  return lines.join('\n') || call;
}

function marked(text: string, findings: Finding[]): Markup {
  const spans = findings.flatMap(({ span }) => (span ? [span] : [])).toSorted(([a], [b]) => a - b);
  let at = 0;
  const parts = spans.map(([from, to]) => {
    const start = Math.max(at, offsetAfter(text, from));
    const before = text.slice(at, start);
    at = Math.max(start, offsetAfter(text, to));
    return markup`${before}<mark>${text.slice(start, at)}</mark>`;
  });
  return markup`${parts}${text.slice(at)}`;
}

function pictureMarkup(item: Item): Markup {
  const picture = pictureOf(item);
  if (picture.is === 'raster')
    return markup`<p><img alt="An image" src="data:${picture.type};base64,${rasterBytes(item)?.toString('base64')}"></p>`;
  const why = picture.is === 'remote' ? `Not loaded: ${picture.url}` : `Not shown: ${picture.type ?? 'unknown type'}`;
  return markup`<p class="muted">${why}</p>`;
}

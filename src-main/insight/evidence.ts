import type { ExchangeDetail, Item } from '../contract/exchange.ts';
import type { Evidence } from '../contract/insight.ts';
import { offsetAfter, sliceWhole } from '../contract/text-offsets.ts';
import { tryParseJson } from '../outline/json.ts';
import { shown } from './shown-item.ts';

const MOST_PER_VERDICT = 100;
const CONTEXT_CHARACTERS = 160;
const LONGEST_MATCH = 2000;
const LONGEST_CALL_TO_UNESCAPE = 200_000;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

type Excerpt = NonNullable<Evidence['excerpt']>;

export function evidenceOf({ verdicts, request, response }: ExchangeDetail): (Evidence | null)[][] {
  return verdicts.map(({ stage, findings }) => {
    const side = stage === 'model.response' ? 'response' : 'request';
    const { items = [] } = (side === 'response' ? response : request) ?? {};
    return findings.slice(0, MOST_PER_VERDICT).map(({ item: id, span }) => {
      const item = items.find((each) => each.id === id);
      if (!item) return null;
      if (!span) return { item: shown(item, side), excerpt: null };
      return { item: { ...item, side, text: '', cut: true }, excerpt: excerptOf(item, span) };
    });
  });
}

/** The match with a little on either side, however deep in a large text it lies. */
export function excerptOf({ kind, text }: Pick<Item, 'kind' | 'text'>, [from, to]: [number, number]): Excerpt {
  const start = offsetAfter(text, from);
  const end = offsetAfter(text, to - from, start);
  const plain = { before: text.slice(0, start), match: text.slice(start, end), after: text.slice(end) };
  const { before, match, after, ...rest } = (kind === 'tool_call' && withinArgument(text, start, end)) || plain;
  const lead = sliceWhole(before, before.length - CONTEXT_CHARACTERS, before.length);
  const tail = match.length > LONGEST_MATCH ? '' : sliceWhole(after, 0, CONTEXT_CHARACTERS);
  return {
    ...rest,
    before: lead.length < before.length ? `…${lead}` : lead,
    match: sliceWhole(match, 0, LONGEST_MATCH),
    after: tail.length < after.length || match.length > LONGEST_MATCH ? `${tail}…` : tail,
  };
}

/** A match inside one string of a call reads as the command was typed, and not as escaped JSON. */
function withinArgument(json: string, start: number, end: number): Excerpt | undefined {
  if (json.length > LONGEST_CALL_TO_UNESCAPE) return undefined;
  const unescaped = (from: number, to: number): unknown => tryParseJson(`"${json.slice(from, to)}"`);
  let key = '';
  for (const { 0: literal, index } of json.matchAll(JSON_STRING)) {
    const close = index + literal.length - 1;
    if (index >= start) break;
    if (close >= end) {
      const [before, match, after] = [unescaped(index + 1, start), unescaped(start, end), unescaped(end, close)];
      const whole = typeof before === 'string' && typeof match === 'string' && typeof after === 'string';
      return whole ? { argument: key, before, match, after } : undefined;
    }
    if (json[close + 1] === ':') key = literal.slice(1, -1).slice(0, 60);
  }
  return undefined;
}

import type { Finding, Item } from '../contract/exchange.ts';
import { spannedText, withoutQuotes } from '../exchange/stop-message.ts';

/** Four letters or more, or anything with a digit in it. */
const TELLING_WORD = /[\p{L}\p{N}]{4,}|[\p{L}\p{N}]*\p{N}[\p{L}\p{N}]*/gu;

/**
 * Gives the function that takes out of a reason whatever could be matched text. It is stricter than a stop message,
 * since a log outlives `forget`: a word goes if a match has it, or, where no span says what matched, the item.
 */
export function quotingNothing(findings: readonly Finding[], items: readonly Item[]): (reason: string) => string {
  const byItem = Map.groupBy(findings, ({ item }) => item);
  const matches = items.flatMap(({ id, text }) => {
    const spans = findings.length === 0 ? [undefined] : (byItem.get(id) ?? []).map(({ span }) => span);
    return spans.every((span) => span !== undefined) ? spans.map((span) => spannedText(text, span)) : [text];
  });
  const known = new Map<string, string>();
  return (reason) => {
    const safe =
      known.get(reason) ??
      withoutQuotes(reason, findings, items)
        .replace(TELLING_WORD, (word) => (matches.some((match) => match.includes(word)) ? '…' : word))
        .replace(/…([^\p{L}\p{N}]*…)+/gu, '…');
    known.set(reason, safe);
    return safe;
  };
}

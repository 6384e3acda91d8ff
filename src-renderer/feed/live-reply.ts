import { create } from 'zustand';

/** A reply whose end was never heard of, as under a filter, is forgotten once this many newer ones have come. */
const MOST_REPLIES = 100;

const useLiveReplies = create<{ texts: ReadonlyMap<string, string> }>(() => ({ texts: new Map() }));

/** The text of a reply that is still streaming. It is `undefined` before the first word and once the reply has ended. */
export function useLiveReply(exchangeId: string): string | undefined {
  return useLiveReplies(({ texts }) => texts.get(exchangeId));
}

export function noteReplies(replies: { exchange: string; text: string }[], ended: string[]): void {
  const before = useLiveReplies.getState().texts;
  if (replies.length === 0 && !ended.some((id) => before.has(id))) return;
  const texts = new Map(before);
  for (const { exchange, text } of replies) texts.set(exchange, text);
  for (const id of ended) texts.delete(id);
  useLiveReplies.setState({ texts: new Map([...texts].slice(-MOST_REPLIES)) });
}

export function forgetReplies(): void {
  useLiveReplies.setState({ texts: new Map() });
}

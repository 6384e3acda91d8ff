import { create } from 'zustand';

const useLiveReplies = create<Partial<Record<string, string>>>(() => ({}));

/** The text of a reply that is still streaming. It is `undefined` before the first word and once the reply has ended. */
export function useLiveReply(exchangeId: string): string | undefined {
  return useLiveReplies((replies) => replies[exchangeId]);
}

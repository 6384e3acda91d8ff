import { create } from 'zustand';
import type { Stretch } from './rows.ts';

export interface Feed extends Stretch {
  /** What was typed, as the service last accepted it. The chosen session narrows the feed further. */
  filter: string;
  /** Rises each time that the feed starts again from the newest row. */
  generation: number;
  loaded: boolean;
  problem: string | null;
  /** The `seq` of the top row in view, or `null` at the very top, where the list follows new traffic. */
  readingSeq: number | null;
  /** While paused, the `seq` of the newest row to show. Newer ones are kept, and counted. */
  pausedAt: number | null;
  /** The ids of the turns whose side calls are shown. */
  unfolded: ReadonlySet<string>;
}

export const BLANK_FEED = {
  rows: [],
  hasOlder: false,
  hasNewer: false,
  loaded: false,
  problem: null,
  readingSeq: null,
  pausedAt: null,
  unfolded: new Set<string>(),
} satisfies Partial<Feed>;

export const useFeed = create<Feed>(() => ({ ...BLANK_FEED, filter: '', generation: 0 }));

export function setUnfolded(turn: string, open: boolean): void {
  const unfolded = new Set(useFeed.getState().unfolded);
  if (open) unfolded.add(turn);
  else unfolded.delete(turn);
  useFeed.setState({ unfolded });
}

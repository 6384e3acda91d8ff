import { create } from 'zustand';
import type { Stretch } from './rows.ts';

export interface Feed extends Stretch {
  /** The filter in force: the last one that the service accepted. */
  filter: string;
  /** Rises each time that the feed starts again from the newest row. */
  generation: number;
  loaded: boolean;
  problem: string | null;
  /** The `seq` of the top row in view, or `null` at the very top, where the list follows new traffic. */
  readingSeq: number | null;
}

export const BLANK_FEED = {
  rows: [],
  hasOlder: false,
  hasNewer: false,
  loaded: false,
  problem: null,
  readingSeq: null,
} satisfies Partial<Feed>;

export const useFeed = create<Feed>(() => ({ ...BLANK_FEED, filter: '', generation: 0 }));

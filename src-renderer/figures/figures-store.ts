import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../src-main/contract/errors.ts';
import type { Figures } from '../../src-main/contract/figures.ts';
import { startFeed } from '../feed/feed-sync.ts';
import { client } from '../service/client.ts';
import { useTraffic } from '../service/connection.ts';
import { chooseSession, select } from '../shell/navigation.ts';

const REFRESH_MS = 3000;

export const RANGES = [
  { value: 'since:24h', label: '24 hours' },
  { value: 'since:7d', label: '7 days' },
  { value: 'since:30d', label: '30 days' },
  { value: '', label: 'All' },
] as const;

/** Outlives the page, so that coming back from the feed finds it as it was left. */
export const useNarrowing = create<{ range: string; typed: string }>(() => ({ range: 'since:7d', typed: '' }));

/** What was typed comes last: an open quote in it runs to the end. */
export function filterWith(...terms: string[]): string {
  const { range, typed } = useNarrowing.getState();
  return [...terms, range, typed].filter(Boolean).join(' ');
}

/** Opens the feed on the exchanges behind a figure. */
export function showInFeed(...terms: string[]): void {
  chooseSession(null);
  select(null);
  startFeed(filterWith(...terms));
}

interface Counted {
  figures?: Figures;
  problem?: string;
  /** The filter that was last answered. */
  filter?: string;
}

/** Counts now, and again after new traffic: one question at a time, with a rest between two. */
export function useFigures(filter: string): Counted {
  const [counted, setCounted] = useState<Counted>({});
  useEffect(() => {
    let current = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let traffic: number | undefined;
    const refresh = async (): Promise<void> => {
      if (traffic !== useTraffic.getState()) {
        traffic = useTraffic.getState();
        const answer = await client.figures.stats(filter).then(
          (figures) => ({ figures }),
          (error: unknown) => ({ problem: messageOf(error) }),
        );
        if (current) setCounted({ ...answer, filter });
      }
      if (current) timer = setTimeout(() => void refresh(), REFRESH_MS);
    };
    void refresh();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [filter]);
  return counted;
}

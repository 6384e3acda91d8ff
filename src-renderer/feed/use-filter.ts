import { useEffect, useState } from 'react';
import { messageOf } from '../../src-main/contract/errors.ts';
import type { FilterField, FilterValue } from '../../src-main/contract/filter.ts';
import { client } from '../service/client.ts';
import { useFeed } from './feed-store.ts';
import { prepareFeed } from './feed-sync.ts';

const TYPING_PAUSE_MS = 150;

/**
 * Puts `wanted` in force, while it is being typed once the typing pauses. If the service objects, this gives why,
 * and the last good one stays.
 */
export function useAppliedFilter(wanted: string, typing: boolean): string | null {
  const inForce = useFeed((feed) => feed.filter);
  const [refusal, setRefusal] = useState<{ filter: string; why: string }>();
  useEffect(() => {
    if (wanted === inForce) return undefined;
    let current = true;
    const timer = setTimeout(
      () => {
        prepareFeed(wanted).then(
          (show) => current && show(),
          (error: unknown) => current && setRefusal({ filter: wanted, why: messageOf(error) }),
        );
      },
      typing ? TYPING_PAUSE_MS : 0,
    );
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [wanted, inForce, typing]);
  return refusal?.filter === wanted && wanted !== inForce ? refusal.why : null;
}

/** Fetched anew each time that the typing comes to a field. */
export function useFilterValues(field: FilterField | undefined): FilterValue[] {
  const [known, setKnown] = useState<Partial<Record<FilterField, FilterValue[]>>>({});
  useEffect(() => {
    if (field === undefined) return;
    client.filterValues(field).then(
      (values) => setKnown((others) => ({ ...others, [field]: values })),
      // The filter works without suggestions, and a lost connection has its banner.
      () => {},
    );
  }, [field]);
  return (field && known[field]) ?? [];
}

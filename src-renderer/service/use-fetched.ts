import { useEffect, useState } from 'react';
import { messageOf } from '../../src-main/contract/errors.ts';

interface Fetched<Value> {
  value?: Value;
  problem?: string;
}

/** Fetches now, and again when `load` or `version` changes. The last value stays in view meanwhile. */
export function useFetched<Value>(load: () => Promise<Value>, version?: unknown): Fetched<Value> {
  const [fetched, setFetched] = useState<Fetched<Value>>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setFetched({ value }),
      (error: unknown) => current && setFetched(({ value }) => ({ value, problem: messageOf(error) })),
    );
    return () => {
      current = false;
    };
  }, [load, version]);
  return fetched;
}

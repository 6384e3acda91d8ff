import { useCallback, useEffect, useState } from 'react';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import type { ExchangeView } from '../../src-main/contract/insight.ts';
import { aheadOfFeed } from '../feed/frame-batch.ts';
import { isSettled } from '../feed/rows.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';

const RETRY_MS = 1000;
const MOST_RETRIES = 30;

/** An exchange from the record, fetched again whenever the feed's `row` changes. */
export function useExchange(id: string, row: ExchangeSummary | undefined): { value?: ExchangeView; problem?: string } {
  const [retries, setRetries] = useState(0);
  const load = useCallback(() => aheadOfFeed(client.insight.view(id)), [id]);
  const fetched = useFetched(load, `${row?.outcome} ${row?.standing} ${row?.verdicts.length} ${retries}`);

  // The feed can be seconds ahead of the record, which takes that long to write a very large body.
  useEffect(() => {
    const { value, problem } = fetched;
    const behind = value ? !isSettled(value) && (!row || isSettled(row)) : row && problem !== undefined;
    if (!behind || retries === MOST_RETRIES) return undefined;
    const timer = setTimeout(() => setRetries((count) => count + 1), RETRY_MS);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line react/exhaustive-deps -- Only an answer starts the wait, so that a slow one is not overtaken.
  }, [fetched]);
  return fetched;
}

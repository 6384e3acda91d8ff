import { useEffect, useState } from 'react';
import { leftToArm, type LiveForecast } from '../../src-main/contract/rehearsal.ts';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useTraffic } from '../service/connection.ts';

const REST_MS = 2000;
/** A stuck session stops being live with time alone. */
const AGEING_MS = 60_000;

/** Asks for the forecast while the page is in view and there is something to arm, and then only after traffic. */
export function useForecast(status: Status): LiveForecast | null {
  const [known, setKnown] = useState<{ act: number; forecast: LiveForecast } | null>(null);
  const { act } = status;
  const wanted = leftToArm(status);

  useEffect(() => {
    if (!wanted) return undefined;
    const left = new AbortController();
    let [due, busy] = [false, false];
    let ageing: number | undefined;

    async function keepUp(): Promise<void> {
      due = true;
      if (busy) return;
      busy = true;
      while (due && !document.hidden && !left.signal.aborted) {
        due = false;
        // A service that does not answer has a banner of its own.
        const forecast = await client.rehearsal.forecast().catch(() => undefined);
        if (left.signal.aborted) break;
        setKnown(forecast ? { act, forecast } : null);
        clearTimeout(ageing);
        if (forecast?.result?.stuck) ageing = window.setTimeout(ask, AGEING_MS);
        // The service itself waits a moment before it answers with progress.
        if (forecast?.progress) due = true;
        else await new Promise((resolve) => setTimeout(resolve, forecast?.problem ? AGEING_MS : REST_MS));
      }
      busy = false;
    }
    const ask = (): void => void keepUp();

    ask();
    document.addEventListener('visibilitychange', ask, { signal: left.signal });
    const unsubscribe = useTraffic.subscribe(ask);
    return () => {
      left.abort();
      unsubscribe();
      clearTimeout(ageing);
    };
  }, [wanted, act]);

  return wanted && known?.act === act ? known.forecast : null;
}

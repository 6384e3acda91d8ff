import { create } from 'zustand';
import type { Status, WindowEvent } from '../../src-main/contract/api.ts';
import { GatehouseError } from '../../src-main/contract/errors.ts';
import { client } from './client.ts';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/** Traffic may have been missed before a stream opened. The feed's own page goes to the record first. */
const FEED_HEAD_START_MS = 300;

interface Connection {
  link: 'connecting' | 'live' | 'lost' | 'unauthorized';
  /** Set only from the event stream, whose order is the service's own. Never guessed after an action. */
  status: Status | null;
}

export const useConnection = create<Connection>(() => ({ link: 'connecting', status: null }));

/** Changes whenever the record may have, whatever the feed's filter. */
export const useTraffic = create<number>(() => 0);

const noteTraffic = (): void => useTraffic.setState((changes) => changes + 1);

export type FeedEvent = Extract<WindowEvent, { type: 'exchange' | 'reply' }>;

export interface Follower {
  /** The stream is open, for the first time or again. Whatever happened before it must be fetched. */
  onOpen: () => void;
  onEvent: (event: FeedEvent) => void;
}

/** Follows the service until aborted, and reconnects whenever the stream ends. */
export async function stayConnected(filter: string, follower: Follower, signal: AbortSignal): Promise<void> {
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    const { opened, error } = await followOnce(filter, follower, signal);
    if (signal.aborted) return;
    if (error instanceof GatehouseError && error.code === 'unauthorized') {
      useConnection.setState({ link: 'unauthorized' });
      return;
    }
    useConnection.setState({ link: 'lost' });
    retryMs = opened ? FIRST_RETRY_MS : Math.min(retryMs * 2, LONGEST_RETRY_MS);
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

async function followOnce(
  filter: string,
  follower: Follower,
  signal: AbortSignal,
): Promise<{ opened: boolean; error?: unknown }> {
  let opened = false;
  try {
    await client.watch(
      (event) => {
        if (signal.aborted) return;
        if (event.type === 'status') useConnection.setState({ link: 'live', status: event.status });
        else if (event.type !== 'traffic') follower.onEvent(event);
        else noteTraffic();
        if (!opened) {
          follower.onOpen();
          setTimeout(noteTraffic, FEED_HEAD_START_MS);
        }
        opened = true;
      },
      signal,
      filter || undefined,
    );
    return { opened };
  } catch (error) {
    return { opened, error };
  }
}

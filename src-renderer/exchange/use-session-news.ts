import { useEffect, useRef, useState } from 'react';
import { useFeed } from '../feed/feed-store.ts';
import { useSessions } from '../sessions/sessions-store.ts';

const AT_MOST_EVERY_MS = 1000;

/** A value that changes when a session moves on, but not so often that fetching again would be felt. */
export function useSessionNews(session: string | null): string {
  const inFeed = useFeed(({ rows }) => {
    const own = session === null ? [] : rows.filter((row) => row.session === session);
    return `${own[0]?.id} ${own.filter(({ outcome }) => outcome === 'pending').length}`;
  });
  // A filter can keep the session's traffic out of the feed.
  const exchanges = useSessions(({ sessions }) => session && sessions.find(({ id }) => id === session)?.exchanges);
  const news = `${inFeed} ${exchanges}`;
  const [told, setTold] = useState(news);
  const lastTold = useRef(0);
  useEffect(() => {
    if (news === told) return undefined;
    const tell = (): void => {
      lastTold.current = Date.now();
      setTold(news);
    };
    const timer = setTimeout(tell, Math.max(0, lastTold.current + AT_MOST_EVERY_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [news, told]);
  return told;
}

import { useEffect, useRef, useState } from 'react';
import { useFeed } from '../feed/feed-store.ts';

const AT_MOST_EVERY_MS = 1000;

/** A value that changes when the feed sees a session move on, but not so often that fetching again would be felt. */
export function useSessionNews(session: string | null): string {
  const news = useFeed(({ rows }) => {
    const own = session === null ? [] : rows.filter((row) => row.session === session);
    return `${own[0]?.id} ${own.filter(({ outcome }) => outcome === 'pending').length}`;
  });
  const [told, setTold] = useState(news);
  const lastTold = useRef(0);
  useEffect(() => {
    if (news === told) return undefined;
    const tell = (): void => {
      lastTold.current = Date.now();
      setTold(news);
    };
    const timer = setTimeout(tell, lastTold.current + AT_MOST_EVERY_MS - Date.now());
    return () => clearTimeout(timer);
  }, [news, told]);
  return told;
}

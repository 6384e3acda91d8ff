import { useFeed, type Feed } from './feed-store.ts';
import { startFeed } from './feed-sync.ts';

/** Whether new traffic comes into view. It does not while paused, or scrolled away from the top. */
export function isFollowing({ pausedAt, readingSeq, hasNewer }: Feed): boolean {
  return pausedAt === null && readingSeq === null && !hasNewer;
}

export function toggleFollowing(): void {
  const feed = useFeed.getState();
  if (isFollowing(feed)) useFeed.setState({ pausedAt: feed.rows[0]?.seq ?? 0 });
  else if (feed.hasNewer) startFeed();
  else useFeed.setState({ pausedAt: null, readingSeq: null });
}

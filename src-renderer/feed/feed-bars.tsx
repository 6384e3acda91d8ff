import { ArrowUp, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { useConnection } from '../service/connection.ts';
import { Problem } from '../ui/problem.tsx';
import { useFeed } from './feed-store.ts';
import { startFeed } from './feed-sync.ts';
import { FilterBox } from './filter-box.tsx';
import { isFollowing, toggleFollowing } from './follow.ts';
import { ShortcutList } from './shortcut-list.tsx';
import { useShortcuts } from './shortcuts.ts';

export function FeedToolbar({ children }: { children: ReactNode }): ReactNode {
  const following = useFeed(isFollowing);
  const waiting = useFeed(({ rows, pausedAt }) =>
    pausedAt === null ? 0 : rows.filter(({ seq }) => seq > pausedAt).length,
  );
  const more = useFeed((feed) => feed.hasNewer);
  useShortcuts({ pause: toggleFollowing });
  return (
    <div className="feed-toolbar">
      {children}
      <FilterBox />
      <button className="button feed-follow" data-following={following} onClick={toggleFollowing}>
        {following ? <Pause /> : <Play />}
        {following ? 'Pause' : 'Follow'}
        {waiting > 0 && <span className="feed-waiting">{`${waiting.toLocaleString()}${more ? '+' : ''} new`}</span>}
      </button>
    </div>
  );
}

export function FeedFooter({ proxy }: { proxy: string }): ReactNode {
  const count = useFeed(({ rows }) => rows.length);
  const hasMore = useFeed(({ hasOlder, hasNewer }) => hasOlder || hasNewer);
  const waiting = useFeed(({ loaded, filter }) => !loaded && (filter === '' ? 'Loading…' : 'Searching…'));
  const away = useFeed(({ readingSeq, hasNewer }) => hasNewer || readingSeq !== null);
  const failure = useFeed((feed) => feed.problem);
  // A lost connection has its banner, and reconnecting fetches again.
  const problem = useConnection(({ link }) => (link === 'live' ? failure : null));
  return (
    <footer className="feed-footer row">
      <span>{waiting || `${plural(count, 'exchange')}${hasMore ? ' loaded' : ''}`}</span>
      <Problem>{problem}</Problem>
      {(away || problem !== null) && (
        <button className="link row" onClick={() => startFeed()}>
          <ArrowUp /> Back to live
        </button>
      )}
      <span className="clip grow feed-proxy">Proxy on {new URL(proxy).host}</span>
      <ShortcutList />
    </footer>
  );
}

import { ArrowUp, Radio, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { ExchangePane } from '../exchange/exchange-pane.tsx';
import { useConnection } from '../service/connection.ts';
import { useNavigation } from '../shell/navigation.ts';
import { Copyable } from '../ui/copy.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { counted } from '../ui/format.ts';
import { Placeholder } from '../ui/placeholder.tsx';
import { Problem } from '../ui/problem.tsx';
import { FeedList } from './feed-list.tsx';
import { useFeed } from './feed-store.ts';
import { startFeed } from './feed-sync.ts';
import { FilterBox } from './filter-box.tsx';
import './feed.css';

export function TrafficPage({ status }: { status: Status }): ReactNode {
  const selected = useNavigation((navigation) => navigation.selected);
  const row = useFeed(({ rows }) => rows.find(({ id }) => id === selected));
  return (
    <div className="traffic">
      <section className="feed" aria-label="Feed">
        <FilterBox />
        <FeedBody proxy={status.proxy} />
        <FeedFooter proxy={status.proxy} />
      </section>
      {selected !== null && (
        <aside aria-label="Exchange">
          <ErrorBoundary key={selected}>
            <ExchangePane id={selected} row={row} />
          </ErrorBoundary>
        </aside>
      )}
    </div>
  );
}

function FeedBody({ proxy }: { proxy: string }): ReactNode {
  const empty = useFeed(({ rows }) => rows.length === 0);
  const loaded = useFeed((feed) => feed.loaded);
  const filter = useFeed((feed) => feed.filter);
  const generation = useFeed((feed) => feed.generation);

  if (!empty || !loaded) return <FeedList key={generation} />;
  if (filter !== '') {
    return (
      <Placeholder icon={SearchX} title="Nothing matches">
        <p>New traffic that matches this filter will appear here.</p>
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={Radio} title="Waiting for an agent">
      <p>Run one through Gatehouse, and its traffic appears here live.</p>
      <Copyable what="command" text="gatehouse run -- claude" />
      <p>
        Or set <code>ANTHROPIC_BASE_URL</code> to this address.
      </p>
      <Copyable what="base URL" text={`${proxy}/claude/anthropic`} />
    </Placeholder>
  );
}

function FeedFooter({ proxy }: { proxy: string }): ReactNode {
  const count = useFeed(({ rows }) => rows.length);
  const partial = useFeed(({ hasOlder, hasNewer }) => hasOlder || hasNewer);
  const away = useFeed(({ readingSeq, hasNewer }) => hasNewer || readingSeq !== null);
  const failure = useFeed((feed) => feed.problem);
  // A lost connection has its banner, and reconnecting fetches again.
  const problem = useConnection(({ link }) => (link === 'live' ? failure : null));
  return (
    <footer className="feed-footer row">
      <span>
        {counted(count, 'exchange')}
        {partial && ' loaded'}
      </span>
      <Problem>{problem}</Problem>
      {(away || problem !== null) && (
        <button className="link row" onClick={() => startFeed()}>
          <ArrowUp /> Back to live
        </button>
      )}
      <span className="grow" />
      <span className="clip">Proxy on {new URL(proxy).host}</span>
    </footer>
  );
}

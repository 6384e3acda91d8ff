import { SearchX } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { ExchangePane } from '../exchange/exchange-pane.tsx';
import { SessionHeader } from '../sessions/session-header.tsx';
import { SessionList } from '../sessions/session-list.tsx';
import { SessionPicker } from '../sessions/session-picker.tsx';
import { useSessionsInView } from '../sessions/sessions-store.ts';
import { select, useNavigation } from '../shell/navigation.ts';
import { SessionTokens } from '../tokens/session-tokens.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Placeholder } from '../ui/placeholder.tsx';
import { Welcome } from '../welcome/welcome.tsx';
import { FeedFooter, FeedToolbar } from './feed-bars.tsx';
import { FeedList } from './feed-list.tsx';
import { useFeed } from './feed-store.ts';
import { useShortcuts } from './shortcuts.ts';
import './feed.css';

export function TrafficPage({ status }: { status: Status }): ReactNode {
  const { selected, session, view } = useNavigation();
  const untouched = useFeed(({ rows, loaded, filter }) => loaded && rows.length === 0 && filter === '');
  // Until the first page has come, nobody knows whether this is a feed or a welcome.
  const starting = useFeed(({ generation, loaded, problem }) => generation === 1 && !loaded && problem === null);
  useSessionsInView();

  if (starting) return null;
  if (untouched && session === null && selected === null) return <Welcome />;
  return (
    <div className="traffic">
      <SessionList />
      <section className="feed" aria-label="Feed" data-scoped={session !== null}>
        {session && <SessionHeader session={session} />}
        {view === 'Tokens' && session?.id ? (
          <div className="feed-tokens">
            <ErrorBoundary key={session.id}>
              <SessionTokens session={session.id} />
            </ErrorBoundary>
          </div>
        ) : (
          <>
            <FeedToolbar>
              <SessionPicker />
            </FeedToolbar>
            <FeedBody />
          </>
        )}
        <FeedFooter proxy={status.proxy} />
      </section>
      {selected !== null && <OpenExchange id={selected} />}
    </div>
  );
}

function FeedBody(): ReactNode {
  const nothing = useFeed(({ rows, loaded }) => loaded && rows.length === 0);
  const generation = useFeed((feed) => feed.generation);
  if (!nothing) return <FeedList key={generation} />;
  return (
    <Placeholder icon={SearchX} title="Nothing matches">
      <p>New traffic that matches will appear here.</p>
    </Placeholder>
  );
}

function OpenExchange({ id }: { id: string }): ReactNode {
  const row = useFeed(({ rows }) => rows.find((each) => each.id === id));
  const pane = useRef<HTMLElement>(null);
  useShortcuts({ close: () => select(null), enter: () => pane.current?.querySelector('button')?.focus() });
  return (
    <aside ref={pane} aria-label="Exchange">
      <ErrorBoundary key={id}>
        <ExchangePane id={id} row={row} />
      </ErrorBoundary>
    </aside>
  );
}

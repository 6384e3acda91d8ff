import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { select, useNavigation } from '../shell/navigation.ts';
import { FeedHeading, FeedRow, ROW_HEIGHT, rowElementId } from './feed-row.tsx';
import { useFeed } from './feed-store.ts';
import { extendFeed } from './feed-sync.ts';

/** The next page is fetched this many rows before the end comes into view. */
const LOOK_AHEAD = 40;

const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  j: 1,
  ArrowUp: -1,
  k: -1,
  PageDown: 20,
  PageUp: -20,
  End: Infinity,
  Home: -Infinity,
};

export function FeedList(): ReactNode {
  const rows = useFeed((feed) => feed.rows);
  const hasOlder = useFeed((feed) => feed.hasOlder);
  const hasNewer = useFeed((feed) => feed.hasNewer);
  const selected = useNavigation((navigation) => navigation.selected);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The heading stays put above the rows.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 12,
  });
  const inView = virtualizer.getVirtualItems();
  const first = inView[0]?.index ?? 0;
  const last = inView.at(-1)?.index ?? 0;

  // Rows come and go above the reader. What they are reading stays where it is.
  useLayoutEffect(() => {
    const { readingSeq } = useFeed.getState();
    const list = scroller.current;
    if (readingSeq === null || !list) return;
    const index = rows.findIndex(({ seq }) => seq <= readingSeq);
    if (index >= 0) list.scrollTop = index * ROW_HEIGHT + (list.scrollTop % ROW_HEIGHT);
  }, [rows]);

  useEffect(() => {
    if (hasOlder && last >= rows.length - LOOK_AHEAD) extendFeed('older');
    else if (hasNewer && first <= LOOK_AHEAD) extendFeed('newer');
  }, [rows, first, last, hasOlder, hasNewer]);

  function noteReading(top: number): void {
    const following = top < 1 && !hasNewer;
    useFeed.setState({ readingSeq: following ? null : (rows[Math.floor(top / ROW_HEIGHT)]?.seq ?? null) });
  }

  function moveSelection(event: KeyboardEvent): void {
    if (event.key === 'Escape') select(null);
    const step = KEY_STEPS[event.key];
    if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const index = Math.min(Math.max(rows.findIndex(({ id }) => id === selected) + step, 0), rows.length - 1);
    select(rows[index]?.id ?? null);
    virtualizer.scrollToIndex(index);
  }

  return (
    <div
      ref={scroller}
      className="feed-list"
      role="grid"
      aria-label="Exchanges"
      aria-rowcount={hasOlder || hasNewer ? -1 : rows.length + 1}
      aria-activedescendant={selected === null ? undefined : rowElementId(selected)}
      tabIndex={0}
      onKeyDown={moveSelection}
      onScroll={(event) => noteReading(event.currentTarget.scrollTop)}
    >
      <FeedHeading />
      <div className="feed-rows" role="rowgroup" style={{ height: rows.length * ROW_HEIGHT }}>
        {inView.map(({ index }) => {
          const row = rows[index];
          return row && <FeedRow key={row.id} exchange={row} index={index} selected={row.id === selected} />;
        })}
      </div>
    </div>
  );
}

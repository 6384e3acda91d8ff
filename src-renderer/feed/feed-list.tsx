import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import { useNavigation } from '../shell/navigation.ts';
import { FeedHeading, FeedRow, ROW_HEIGHT, rowElementId } from './feed-row.tsx';
import { useFeed } from './feed-store.ts';
import { extendFeed } from './feed-sync.ts';
import { noteScrolling } from './frame-batch.ts';
import { linesOf, type Line } from './lines.ts';
import { useListKeys } from './list-keys.ts';

/** The next page is fetched this many rows before the end comes into view. */
const LOOK_AHEAD = 60;

const OVERSCAN = 6;

/** -1 at the very top. */
function readingIndex(lines: readonly Line[]): number {
  const { readingSeq } = useFeed.getState();
  return readingSeq === null ? -1 : lines.findIndex(({ exchange }) => exchange.seq <= readingSeq);
}

/** When rows come or go above, the scroll position follows only afterwards, and would first have the wrong rows drawn. */
function aroundReader(lines: readonly Line[], range: Range): number[] {
  const startIndex = readingIndex(lines);
  const endIndex = startIndex + range.endIndex - range.startIndex;
  return defaultRangeExtractor(startIndex === -1 ? range : { ...range, startIndex, endIndex });
}

function useLines(selected: string | null): Line[] {
  const rows = useFeed((feed) => feed.rows);
  const pausedAt = useFeed((feed) => feed.pausedAt);
  const unfolded = useFeed((feed) => feed.unfolded);
  const folds = useFeed((feed) => feed.filter === '');
  return useMemo(
    () => linesOf(pausedAt === null ? rows : rows.filter(({ seq }) => seq <= pausedAt), { folds, unfolded, selected }),
    [rows, pausedAt, folds, unfolded, selected],
  );
}

export function FeedList(): ReactNode {
  const selected = useNavigation((navigation) => navigation.selected);
  const lines = useLines(selected);
  const hasOlder = useFeed((feed) => feed.hasOlder);
  const hasNewer = useFeed(
    ({ hasNewer: more, pausedAt, rows }) => more && (rows[0]?.seq ?? 0) < (pausedAt ?? Infinity),
  );
  const atTop = useFeed((feed) => feed.readingSeq === null);
  const loaded = useFeed((feed) => feed.loaded);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The heading stays put above the rows.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: OVERSCAN,
    rangeExtractor: useCallback((range: Range) => aroundReader(lines, range), [lines]),
  });
  const inView = virtualizer.getVirtualItems();
  const first = inView[0]?.index ?? 0;
  const last = inView.at(-1)?.index ?? 0;
  useListKeys(lines, (index) => {
    virtualizer.scrollToIndex(index);
    scroller.current?.focus();
  });

  // Rows come and go above the reader. What they are reading stays where it is.
  const laidOut = useRef<Line[]>([]);
  useLayoutEffect(() => {
    const list = scroller.current;
    const [from, to] = [readingIndex(laidOut.current), readingIndex(lines)];
    laidOut.current = lines;
    if (list && to >= 0 && to !== from) list.scrollTop = to * ROW_HEIGHT + (list.scrollTop % ROW_HEIGHT);
  }, [lines]);

  useLayoutEffect(() => {
    if (atTop) scroller.current?.scrollTo({ top: 0 });
  }, [atTop]);

  useEffect(() => {
    if (hasOlder && last >= lines.length - LOOK_AHEAD) extendFeed('older');
    else if (hasNewer && first <= LOOK_AHEAD) extendFeed('newer');
  }, [lines, first, last, hasOlder, hasNewer]);

  function noteReading(top: number): void {
    noteScrolling();
    const reading = top < 1 && !hasNewer ? undefined : lines[Math.floor(top / ROW_HEIGHT)];
    useFeed.setState({ readingSeq: reading?.exchange.seq ?? null });
  }

  const selectedInView = selected !== null && inView.some(({ index }) => lines[index]?.exchange.id === selected);
  return (
    <div
      ref={scroller}
      className="feed-list"
      role="grid"
      aria-label="Exchanges"
      aria-busy={!loaded}
      aria-rowcount={hasOlder || hasNewer ? -1 : lines.length + 1}
      aria-activedescendant={selectedInView ? rowElementId(selected) : undefined}
      tabIndex={0}
      onScroll={(event) => noteReading(event.currentTarget.scrollTop)}
    >
      <FeedHeading />
      <div className="feed-rows" role="rowgroup" style={{ height: lines.length * ROW_HEIGHT }}>
        {inView.map(({ index }) => {
          const line = lines[index];
          const id = line?.exchange.id;
          return line && <FeedRow key={id} line={line} index={index} selected={id === selected} />;
        })}
      </div>
    </div>
  );
}

import type { ExchangeQuery } from '../../src-main/contract/api.ts';
import { messageOf } from '../../src-main/contract/errors.ts';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { NO_SESSION, writeTerm } from '../../src-main/contract/filter.ts';
import { client } from '../service/client.ts';
import { stayConnected, type FeedEvent } from '../service/connection.ts';
import { useNavigation } from '../shell/navigation.ts';
import { BLANK_FEED, useFeed } from './feed-store.ts';
import { aheadOfFeed, batchPerFrame } from './frame-batch.ts';
import { forgetReplies, noteReplies } from './live-reply.ts';
import { belongsIn, bounded, isSettled, merge, MOST_ROWS, type Stretch } from './rows.ts';

const PAGE = 120;
const RECHECK_MS = 1000;

/** Keeps the feed's store true for one filter, from the event stream and from pages, until it is stopped. */
class FeedSync {
  readonly #filter: string;
  readonly #abort = new AbortController();
  /** Pages are fetched one after another, so that each starts from what the last one left. */
  #queue: Promise<void> = Promise.resolve();
  #queued = 0;

  constructor(filter: string, firstPage: ExchangeSummary[] | undefined) {
    this.#filter = filter;
    // What is settled in that page need not be fetched again when the stream opens.
    let knownUpTo = (firstPage?.findLast((row) => !isSettled(row)) ?? firstPage?.[0])?.seq;
    // New rows are out of sight of a reader who has scrolled away.
    const atTop = (): boolean => useFeed.getState().readingSeq === null;
    const onEvent = batchPerFrame((events: FeedEvent[]) => this.#receive(events), atTop);
    const onOpen = (): void => {
      forgetReplies();
      const downTo = knownUpTo;
      knownUpTo = undefined;
      this.#enqueue(() => this.#catchUp(downTo));
    };
    void stayConnected(filter, { onOpen, onEvent }, this.#abort.signal);
    if (filter === '') return;
    const timer = setInterval(() => this.#recheck(), RECHECK_MS);
    this.#abort.signal.addEventListener('abort', () => clearInterval(timer));
  }

  stop(): void {
    this.#abort.abort();
  }

  extend(end: 'older' | 'newer'): void {
    if (this.#queued === 0) this.#enqueue(() => (end === 'older' ? this.#fetchOlder() : this.#fetchNewer()));
  }

  #receive(events: FeedEvent[]): void {
    if (this.#abort.signal.aborted) return;
    const exchanges = events.flatMap((event) => (event.type === 'exchange' ? [event.exchange] : []));
    noteReplies(
      events.filter((event) => event.type === 'reply'),
      exchanges.filter(({ outcome }) => outcome !== 'pending').map(({ id }) => id),
    );
    const feed = useFeed.getState();
    const kept = exchanges.filter((exchange) => belongsIn(feed, exchange));
    if (kept.length > 0) this.#update({ rows: merge(feed.rows, kept, 'event') });
  }

  /** A filtered stream says nothing of a fetched row that stops matching, which would stay "judging" for ever. */
  #recheck(): void {
    const oldestOpen = useFeed.getState().rows.findLast((row) => !isSettled(row));
    if (oldestOpen && this.#queued === 0) this.#enqueue(() => this.#catchUp(oldestOpen.seq));
  }

  /** Fetches the stretch again from its top down to `downTo`, for whatever the stream did not deliver. */
  async #catchUp(downTo?: number): Promise<void> {
    const before = useFeed.getState();
    const floor = downTo ?? (before.loaded ? before.rows.at(-1)?.seq : undefined) ?? Infinity;
    const ceiling = before.hasNewer && before.rows[0] ? before.rows[0].seq + 1 : undefined;
    const fetched: ExchangeSummary[] = [];
    let more = true;
    let reached = Infinity;
    do {
      const page = await this.#page({ before: fetched.at(-1)?.seq ?? ceiling });
      fetched.push(...page);
      more = page.length === PAGE;
      reached = more ? (page.at(-1)?.seq ?? 0) : 0;
    } while (reached > floor && fetched.length < MOST_ROWS);

    const now = useFeed.getState();
    const joinsUp = before.loaded && reached <= floor;
    // Under a filter, a row that the pages left out and no event has renewed no longer matches.
    const matching = new Set(fetched.map(({ id }) => id));
    const untouched = new Set(this.#filter === '' ? [] : before.rows);
    const rows = now.rows.filter((row) => (row.seq < reached ? joinsUp : matching.has(row.id) || !untouched.has(row)));
    const keptOlder = rows.some(({ seq }) => seq < reached);
    this.#update({ rows: merge(rows, fetched, 'page'), hasOlder: keptOlder ? now.hasOlder : more });
    useFeed.setState({ loaded: true });
  }

  async #fetchOlder(): Promise<void> {
    const oldest = useFeed.getState().rows.at(-1)?.seq;
    const page = await this.#page({ before: oldest });
    const { rows } = useFeed.getState();
    // New traffic may have pushed that end away meanwhile.
    if (rows.at(-1)?.seq !== oldest) return;
    this.#update({ rows: merge(rows, page, 'page'), hasOlder: page.length === PAGE });
    // Their last events may have been dropped while the page was on its way.
    if (!page.every(isSettled)) await this.#catchUp();
  }

  async #fetchNewer(): Promise<void> {
    const page = await this.#page({ after: useFeed.getState().rows[0]?.seq });
    const hasNewer = page.length === PAGE;
    this.#update({ rows: merge(useFeed.getState().rows, page, 'page'), hasNewer });
    // Events were being dropped while the page was on its way.
    if (!hasNewer) await this.#catchUp(page.at(0)?.seq ?? useFeed.getState().rows[0]?.seq);
  }

  async #page(cursor: Pick<ExchangeQuery, 'before' | 'after'>): Promise<ExchangeSummary[]> {
    const page = await client.exchanges({ ...cursor, filter: this.#filter || undefined, limit: PAGE });
    this.#abort.signal.throwIfAborted();
    return page;
  }

  #update(change: Partial<Stretch>): void {
    useFeed.setState((feed) => bounded({ ...feed, ...change }, feed.readingSeq ?? feed.pausedAt));
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queued++;
    this.#queue = this.#queue.then(async () => {
      const problem = await work().then(() => null, messageOf);
      this.#queued--;
      if (!this.#abort.signal.aborted) useFeed.setState({ problem });
    });
  }
}

let sync: FeedSync | undefined;
let scope = '';

/** Starts the feed afresh, at its newest row. */
export function startFeed(filter: string = useFeed.getState().filter, firstPage?: ExchangeSummary[]): void {
  sync?.stop();
  const known = firstPage && { rows: firstPage, hasOlder: firstPage.length === PAGE, loaded: true };
  useFeed.setState(({ generation }) => ({ ...BLANK_FEED, ...known, filter, generation: generation + 1 }));
  scope = sessionScope();
  sync = new FeedSync(inScope(filter), firstPage);
}

/** Searches while the feed goes on as it is, and gives what then shows the result. Rejects a bad filter. */
export async function prepareFeed(filter: string): Promise<() => void> {
  const asked = inScope(filter);
  const page = await aheadOfFeed(client.exchanges({ filter: asked || undefined, limit: PAGE }));
  return () => startFeed(filter, asked === inScope(filter) ? page : undefined);
}

/** The session comes first: an open quote in what was typed runs to the end. */
function inScope(filter: string): string {
  return `${sessionScope()} ${filter}`.trim();
}

useNavigation.subscribe(() => {
  if (sessionScope() !== scope) startFeed();
});

export function sessionScope(): string {
  const { session } = useNavigation.getState();
  if (session === null) return '';
  if (session.id === null) return `${writeTerm('agent', session.agent)} ${writeTerm('session', NO_SESSION)}`;
  const whole = writeTerm('session', session.id);
  return session.subagent === undefined ? whole : `${whole} ${writeTerm('subagent', session.subagent)}`;
}

export function extendFeed(end: 'older' | 'newer'): void {
  sync?.extend(end);
}

import type { Database } from 'better-sqlite3';
import type { ExchangeQuery } from '../contract/api.ts';
import { GatehouseError, systemCodeOf } from '../contract/errors.ts';
import type { ExchangeDetail, ExchangeSummary, MessageDetail, Side } from '../contract/exchange.ts';
import { parseFilter, type FilterField, type FilterValue } from '../contract/filter.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import type { SessionSummary, SubagentSummary } from '../contract/sessions.ts';
import type { Home } from '../home/paths.ts';
import { INSIGHTS, type Insights } from '../insight/insights.ts';
import type { Source } from '../insight/source.ts';
import { digestOf } from '../signing/digest.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { readHead, type EntryRow } from './chain.ts';
import { openForReading } from './database.ts';
import { isErasing } from './erasure/flag.ts';
import { holdings, type Holdings } from './erasure/holdings.ts';
import { purgeSearch } from './erasure/search-purge.ts';
import type { IndexRow } from './exchange-index.ts';
import { filterCondition } from './filter-sql.ts';
import { filterValues } from './filter-values.ts';
import { LastStops } from './last-stops.ts';
import { MessageReader, wireDigestOf } from './message-reader.ts';
import { recordedPermits } from './permits.ts';
import { feedSearch } from './search-feeder.ts';
import { SearchIndex } from './search-index.ts';
import { NEEDS_SEARCH } from './search-pace.ts';
import { SessionGroups } from './session-groups.ts';
import { listSessions, listSubagents } from './sessions.ts';
import { walkSession } from './session-walk.ts';
import { EDITED, StoredExchange } from './stored-exchange.ts';
import { chainProblemAround } from './verify-chain.ts';

const NO_MESSAGE: MessageDetail = { headers: [], size: 0, wireDigest: digestOf(''), items: [] };

const NEAREST_EXCHANGES = 2000;

interface Connection {
  db: Database;
  messages: MessageReader;
  load(index: IndexRow): StoredExchange;
}

/** Everything that is asked of the record. */
export class Queries {
  readonly #home: Home;
  readonly #searches: boolean;
  #connection: Connection | undefined;
  #searchIndex: SearchIndex | undefined;
  #sessionGroups: SessionGroups | undefined;
  #lastStops: LastStops | undefined;

  /** One thread alone `searches`, so that no other query waits for the index. */
  constructor(home: Home, searches = true) {
    this.#home = home;
    this.#searches = searches;
  }

  list({ filter = '', before = Number.MAX_SAFE_INTEGER, after, limit = 200 }: ExchangeQuery): ExchangeSummary[] {
    const connection = this.#connect();
    const terms = parseFilter(filter);
    const order = after === undefined ? 'DESC' : 'ASC';
    const page = (from: number): IndexRow[] => {
      const { sql, values } = filterCondition(terms, (phrase) => this.#search(phrase, from, before));
      const select = `SELECT * FROM exchanges WHERE seq > ? AND seq < ? AND ${sql} ORDER BY seq ${order} LIMIT ?`;
      return connection.db.prepare<unknown[], IndexRow>(select).all(from, before, ...values, limit);
    };
    // A common word fills its page from the nearest exchanges, which spares listing all the others that have it.
    const near = after === undefined && terms.some(({ field }) => field === 'text') && this.#seqWellBefore(before);
    const nearest = near ? page(near) : [];
    return (nearest.length === limit ? nearest : page(after ?? 0)).map((index) => connection.load(index).summary());
  }

  /** Those of these exchanges that match the filter. */
  matching(filter: string, seqs: number[]): number[] {
    const sorted = seqs.toSorted((a, b) => a - b);
    const [after, before] = [(sorted[0] ?? 0) - 1, (sorted.at(-1) ?? 0) + 1];
    const { sql, values } = filterCondition(parseFilter(filter), (phrase) => this.#search(phrase, after, before));
    const select = `SELECT seq FROM exchanges NOT INDEXED WHERE seq IN (SELECT value FROM json_each(?)) AND ${sql}`;
    const statement = this.#connect().db.prepare<unknown[], number>(select);
    return statement.pluck().all(JSON.stringify(seqs), ...values);
  }

  /** The `seq` of each exchange whose content has the phrase. */
  containing(phrase: string): number[] {
    return this.#search(phrase);
  }

  /** Every exchange after this one that matches the filter, oldest first. */
  seqs(filter: string, after: number): number[] {
    const { sql, values } = filterCondition(parseFilter(filter), (phrase) => this.#search(phrase, after));
    const select = `SELECT seq FROM exchanges WHERE seq > ? AND ${sql} ORDER BY seq`;
    const statement = this.#connect().db.prepare<unknown[], number>(select);
    return statement.pluck().all(after, ...values);
  }

  sessions(limit: number): SessionSummary[] {
    const { db } = this.#connect();
    // In one read, and counted anew during an erasure: the counts name exchanges that may be gone the next moment.
    return db.transaction(() => {
      if (isErasing(this.#home.record)) this.#sessionGroups = undefined;
      return listSessions(this.#connect(), (this.#sessionGroups ??= new SessionGroups(db)).all(), limit);
    })();
  }

  subagents(session: string): SubagentSummary[] {
    return listSubagents(this.#connect(), session);
  }

  lastStops(): ReturnType<LastStops['all']> {
    return (this.#lastStops ??= new LastStops(this.#connect())).all();
  }

  permits(): string[] {
    return recordedPermits(this.#connect().db);
  }

  filterValues(field: FilterField): FilterValue[] {
    return filterValues(this.#connect().db, field);
  }

  /** One step of the search index's catching up. Says whether that was the last. */
  indexSome(budgetMs: number, quiet: boolean): boolean {
    return this.#withIndex((index) => {
      const done = feedSearch(index, this.#connect(), budgetMs);
      if (done && quiet) index.tidy();
      return done;
    });
  }

  purgeSearch(tombstone: number, heirs: number[]): boolean {
    return purgeSearch(this.#index(), this.#connect(), tombstone, heirs);
  }

  holdings(): Holdings {
    return holdings(this.#connect().db);
  }

  detail(id: string): ExchangeDetail {
    const exchange = this.#find(id);
    const summary = exchange.summary();
    const describe = (side: Side): MessageDetail | undefined => {
      const message = exchange.message(side);
      if (message === 'edited') Object.assign(summary, { standing: 'unjudged', problem: EDITED });
      if (message === 'erased') return { ...NO_MESSAGE, erased: 'all' };
      if (typeof message === 'string') return undefined;
      const { headers, size, erased } = message;
      return {
        headers,
        size,
        wireDigest: wireDigestOf(message),
        items: exchange.items(side, message),
        erased: erased && 'some',
      };
    };
    const request = describe('request') ?? NO_MESSAGE;
    const response = describe('response');
    return {
      ...summary,
      upstream: exchange.request?.upstream ?? null,
      act: exchange.request?.act ?? 0,
      additions: exchange.response?.additions ?? [],
      request,
      response: response ? { ...response, status: exchange.response?.upstreamStatus ?? 0 } : null,
    };
  }

  /** For decisions that rest on the record: the entries are first followed up the chain to a signature. */
  verifiedDetail(id: string): ExchangeDetail {
    const seqs = this.#find(id).rows.map(({ seq }) => seq);
    const publicKey = readKeyFile(this.#home.recordKey)?.publicKey ?? '';
    const head = readHead(this.#home.record, publicKey);
    const detail = this.detail(id);
    const problem = chainProblemAround(this.#connect().db, publicKey, head, Math.min(...seqs), Math.max(...seqs));
    if (problem !== undefined || detail.problem === EDITED) throw new GatehouseError('conflict', EDITED);
    return detail;
  }

  /** A body from which something was erased is given only to one who asks for its `remains`. */
  body(id: string, side: Side, accept: 'whole' | 'remains' = 'whole'): Uint8Array {
    const message = this.#find(id).message(side);
    if (message === 'edited') throw new GatehouseError('conflict', EDITED);
    if (message === 'absent')
      throw new GatehouseError('not_found', `The record has no ${side} body for exchange ${id}.`);
    if (message === 'erased') throw new GatehouseError('conflict', `The ${side} body of exchange ${id} was erased.`);
    if (message.erased && accept === 'whole') {
      const rest = `For what is left, run \`gatehouse show ${id} --raw ${side} --remains\`.`;
      throw new GatehouseError('conflict', `This ${side} is no longer whole: an item was erased from it. ${rest}`);
    }
    return message.body;
  }

  agents(): { agent: string; at: number }[] {
    const select = 'SELECT agent, max(at) AS at FROM exchanges WHERE agent != ? GROUP BY agent';
    return this.#connect().db.prepare<[string], { agent: string; at: number }>(select).all(PROTECTION_TEST_AGENT);
  }

  /** Explains an exchange or a session. */
  insight(name: keyof Insights, question: unknown): unknown {
    const source: Source = {
      find: (id) => this.#find(id),
      detail: (id) => this.detail(id),
      walk: (walk) => walkSession(this.#connect(), walk),
    };
    return INSIGHTS[name](source, question as never);
  }

  #find(id: string): StoredExchange {
    const connection = this.#connect();
    const index = connection.db
      .prepare<[string], IndexRow>('SELECT * FROM exchanges WHERE id = ?')
      .get(id.toLowerCase());
    if (index) return connection.load(index);
    throw new GatehouseError('not_found', `There is no exchange "${id}". See \`gatehouse log\`.`);
  }

  /** Whatever the background has not yet indexed is indexed first, so that a search misses nothing. */
  #search(phrase: string, after?: number, before?: number): number[] {
    return this.#withIndex((index) => {
      while (!feedSearch(index, this.#connect(), Infinity));
      return index.search(phrase, after, before);
    });
  }

  /** The index follows from the record, so one that is damaged is built again. */
  #withIndex<Result>(use: (index: SearchIndex) => Result): Result {
    try {
      return use(this.#index());
    } catch (error) {
      const damage = /^SQLITE_(CORRUPT|NOTADB)/.test(systemCodeOf(error) ?? '');
      if (!damage || !SearchIndex.discardIfDamaged(this.#home.record, this.#searchIndex)) throw error;
      this.#searchIndex = undefined;
      return use(this.#index());
    }
  }

  #seqWellBefore(seq: number): number | undefined {
    const select = `SELECT seq FROM exchanges WHERE seq < ? ORDER BY seq DESC LIMIT 1 OFFSET ${NEAREST_EXCHANGES}`;
    return this.#connect().db.prepare<[number], number>(select).pluck().get(seq);
  }

  #index(): SearchIndex {
    if (!this.#searches) throw new GatehouseError('unavailable', NEEDS_SEARCH);
    return (this.#searchIndex ??= new SearchIndex(this.#home.record));
  }

  #connect(): Connection {
    if (this.#connection) return this.#connection;
    const db = openForReading(this.#home.record);
    const messages = new MessageReader(db);
    const entriesOf = db.prepare<[number], EntryRow>('SELECT * FROM entries WHERE exchange = ? ORDER BY seq');
    const load = (index: IndexRow): StoredExchange => new StoredExchange(index, entriesOf.all(index.seq), messages);
    return (this.#connection = { db, messages, load });
  }
}

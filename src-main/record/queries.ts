import type { Database } from 'better-sqlite3';
import type { ExchangeQuery } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { ExchangeDetail, ExchangeSummary, MessageDetail, Side } from '../contract/exchange.ts';
import { parseFilter } from '../contract/filter.ts';
import type { Home } from '../home/paths.ts';
import { digestOf } from '../signing/digest.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { lastLink, linkAt, readHead, type EntryRow } from './chain.ts';
import { openForReading } from './database.ts';
import type { IndexRow } from './exchange-index.ts';
import { filterCondition } from './filter-sql.ts';
import { MessageReader } from './message-reader.ts';
import { SearchIndex } from './search-index.ts';
import { EDITED, StoredExchange } from './stored-exchange.ts';
import { chainProblemAround } from './verify-chain.ts';

const NO_MESSAGE: MessageDetail = { headers: [], size: 0, wireDigest: digestOf(''), items: [] };

interface Connection {
  db: Database;
  messages: MessageReader;
  load(index: IndexRow): StoredExchange;
}

/** Everything that is asked of the record. */
export class Queries {
  readonly #home: Home;
  #connection: Connection | undefined;
  #searchIndex: SearchIndex | undefined;

  constructor(home: Home) {
    this.#home = home;
  }

  list({ filter = '', before = Number.MAX_SAFE_INTEGER, after, limit = 200 }: ExchangeQuery): ExchangeSummary[] {
    const { sql, values } = filterCondition(parseFilter(filter), (phrase) => this.#search(phrase));
    const order = after === undefined ? 'DESC' : 'ASC';
    const select = `SELECT * FROM exchanges WHERE seq > ? AND seq < ? AND ${sql} ORDER BY seq ${order} LIMIT ?`;
    const connection = this.#connect();
    const rows = connection.db.prepare<unknown[], IndexRow>(select).all(after ?? 0, before, ...values, limit);
    return rows.map((index) => connection.load(index).summary());
  }

  detail(id: string): ExchangeDetail {
    const exchange = this.#find(id);
    const summary = exchange.summary();
    const describe = (side: Side): MessageDetail | undefined => {
      const message = exchange.message(side);
      if (message === 'edited') Object.assign(summary, { standing: 'unjudged', problem: EDITED });
      if (typeof message === 'string') return undefined;
      const { headers, size, wireDigest } = message;
      return { headers, size, wireDigest, items: exchange.items(side, message) };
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

  body(id: string, side: Side): Uint8Array {
    const message = this.#find(id).message(side);
    if (message === 'edited') throw new GatehouseError('conflict', EDITED);
    if (message === 'absent')
      throw new GatehouseError('not_found', `The record has no ${side} body for exchange ${id}.`);
    return message.body;
  }

  agents(): { agent: string; at: number }[] {
    const select = 'SELECT agent, max(at) AS at FROM exchanges GROUP BY agent';
    return this.#connect().db.prepare<[], { agent: string; at: number }>(select).all();
  }

  #find(id: string): StoredExchange {
    const connection = this.#connect();
    const index = connection.db
      .prepare<[string], IndexRow>('SELECT * FROM exchanges WHERE id = ?')
      .get(id.toLowerCase());
    if (index) return connection.load(index);
    throw new GatehouseError('not_found', `There is no exchange "${id}". See \`gatehouse log\`.`);
  }

  /** The index catches up when it is asked, so that recording never pays for it. */
  #search(phrase: string): number[] {
    const connection = this.#connect();
    const { db } = connection;
    const index = (this.#searchIndex ??= new SearchIndex(this.#home.record));
    const { progress } = index;
    if (progress && !linkAt(db, progress.seq)?.hash.equals(progress.hash)) index.clear();

    const last = lastLink(db);
    const changed = db
      .prepare<[number, number], IndexRow>(
        'SELECT * FROM exchanges WHERE seq IN (SELECT exchange FROM entries WHERE seq > ? AND seq <= ? AND chunks NOTNULL)',
      )
      .all(index.progress?.seq ?? 0, last.seq);
    if (changed.length === 0) return index.search(phrase);
    index.advance(last, () => {
      for (const row of changed) {
        const exchange = connection.load(row);
        for (const side of ['request', 'response'] as const) {
          const message = exchange.message(side);
          if (typeof message !== 'string') index.add(row.seq, side, exchange.items(side, message));
        }
      }
    });
    return index.search(phrase);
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

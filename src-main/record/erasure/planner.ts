import type { Database } from 'better-sqlite3';
import type { ForgetPreview, ForgetTarget, ItemTarget, Retention, SessionTarget } from '../../contract/erasing.ts';
import { GatehouseError } from '../../contract/errors.ts';
import type { Item } from '../../contract/exchange.ts';
import { restateWithout } from '../../erasing/restate.ts';
import { Wanted } from '../../erasing/wanted.ts';
import type { Home } from '../../home/paths.ts';
import { readKeyFile } from '../../signing/key-file.ts';
import { lastLink } from '../chain.ts';
import type { Intent, Restatement } from '../entries.ts';
import { LongRead } from '../long-read.ts';
import { EDITED } from '../stored-exchange.ts';
import { fromRanges, isGenuine, readTombstones, toRanges, type Tombstone } from '../tombstone.ts';
import { sharing, unusedChunks, type Use } from './chunk-use.ts';
import { expired } from './expiry.ts';
import { findHolders } from './holders.ts';
import type { Doomed } from './slices.ts';
import { readUnits, unitsNamed, type Unit } from './units.ts';

const EXCERPT_CHARACTERS = 160;

export interface Plan {
  what: Intent['what'];
  exchanges: number[];
  /** Exchanges that stay, and that the search index may know only through those that go. */
  heirs: number[];
}

export type Survey = Plan &
  Omit<ForgetPreview, 'exchanges' | 'effects'> & {
    findsQuotes: boolean;
    /** The newest entry when the search began. */
    asOf: number;
  };

/** All the reading that an erasure takes. It runs in a thread of its own, which ends with the erasure. */
export class Planner {
  readonly #home: Home;
  readonly #record: LongRead;
  readonly #db: Database;
  /** Kept, because the item's own exchange is among those that lose it. */
  #wanted: Wanted | undefined;
  /** From the newest plan. It holds until something other than that plan is erased. */
  #use: Use | undefined;

  constructor(home: Home) {
    this.#home = home;
    this.#record = new LongRead(home);
    this.#db = this.#record.db;
  }

  survey(target: ForgetTarget): Survey {
    const asOf = lastLink(this.#db).seq;
    return { ...('item' in target ? this.#surveyItem(target) : this.#surveySession(target)), asOf };
  }

  /** What retention takes now, and when the oldest of the rest was last active. */
  expire(retention: Retention, bytes: number): { plan: Plan | undefined; oldestLeft: number | undefined } {
    const units = readUnits(this.#db);
    const doomed = new Set(expired(this.#db, units, retention, bytes));
    const plan = doomed.size > 0 ? this.#planFor(units, [...doomed]) : undefined;
    return { plan, oldestLeft: units.find((unit) => !doomed.has(unit))?.lastAt };
  }

  inFlight(exchanges: number[]): number {
    const unfinished = new Set(this.#db.prepare('SELECT seq FROM exchanges WHERE unfinished').pluck().all());
    return exchanges.filter((exchange) => unfinished.has(exchange)).length;
  }

  entriesOf(exchanges: number[]): Intent['entries'] {
    const select = this.#db.prepare<[number], number>('SELECT seq FROM entries WHERE exchange = ?').pluck();
    return toRanges(exchanges.flatMap((exchange) => select.all(exchange)));
  }

  /** The newest tombstone, and what it names that is still there. Erasing goes by this alone, after a crash or not. */
  outstanding(): { tombstone: Tombstone; doomed: Doomed[] } | undefined {
    const publicKey = readKeyFile(this.#home.recordKey)?.publicKey ?? '';
    const tombstone = readTombstones(this.#db).find((each) => isGenuine(this.#db, publicKey, each));
    if (!tombstone) return undefined;
    const exchangeOf = this.#db.prepare<[number], number | null>('SELECT exchange FROM entries WHERE seq = ?').pluck();
    const doomed = [...Map.groupBy(fromRanges(tombstone.entries), (seq) => exchangeOf.get(seq))].flatMap(
      ([exchange, seqs]) => (typeof exchange === 'number' ? [{ exchange, seqs }] : []),
    );
    if (!('item' in tombstone.what) || doomed.length === 0) return { tombstone, doomed };
    // The item is written down nowhere else, so its own exchange goes last.
    const { source } = this.#find(tombstone.what);
    return { tombstone, doomed: doomed.sort((a, b) => Number(a.exchange === source) - Number(b.exchange === source)) };
  }

  /** An exchange's entries without the item. None, if it was edited: the record key must not vouch for that anew. */
  restatements({ exchange, seqs }: Doomed): Restatement[] {
    const stored = this.#record.exchange(exchange);
    if (!stored || !this.#wanted || stored.summary().problem === EDITED) return [];
    return restateWithout(this.#wanted, stored).filter(({ entry }) => seqs.includes(entry.restates));
  }

  /** Those of these exchanges that are gone, or were entered anew without an item. */
  erasedAmong(ids: string[]): string[] {
    const original = `SELECT 1 FROM exchanges JOIN entries ON exchange = exchanges.seq
      WHERE id = ? AND json ->> 'restates' ISNULL`;
    const select = this.#db.prepare<[string]>(original);
    return ids.filter((id) => !select.get(id));
  }

  unusedChunks(): ReturnType<typeof unusedChunks> {
    const known = this.#use;
    this.#use = undefined;
    return unusedChunks(this.#db, known);
  }

  /** How many exchanges have brought back what was erased, in entries after `asOf`. */
  recordedSince(asOf: number, target: ForgetTarget): number {
    if ('item' in target) return this.#wanted ? findHolders(this.#record, this.#wanted, asOf).size : 0;
    const count = 'SELECT count(*) FROM exchanges WHERE session IS ? AND (session NOTNULL OR agent = ?)';
    return Number(this.#db.prepare(count).pluck().get(target.session, target.agent));
  }

  #surveySession(target: SessionTarget): Omit<Survey, 'asOf'> {
    const units = readUnits(this.#db);
    const doomed = unitsNamed(units, target);
    const [{ session, agent, exchanges }] = doomed;
    const opening = exchanges.slice(0, 12).flatMap((exchange) => this.#record.exchange(exchange)?.summary() ?? []);
    const prompt = opening.find(({ cause, sideCall }) => cause?.kind === 'prompt' && !sideCall)?.cause;
    const plan = this.#planFor(units, doomed);
    const facts = { excerpt: (prompt ?? opening[0])?.headline ?? '', kind: null, sessions: 1, findsQuotes: false };
    return { ...plan, ...facts, target: { session, agent }, inFlight: this.inFlight(plan.exchanges) };
  }

  #planFor(units: Unit[], doomed: Unit[]): Plan & Pick<Survey, 'shared'> {
    const { heirs, use, ...shared } = sharing(this.#db, units, doomed);
    this.#use = use;
    const named = new Map(doomed.map(({ session, agent }) => [`${agent} ${session}`, { session, agent }]));
    const exchanges = doomed.flatMap((unit) => unit.exchanges);
    return { what: { sessions: [...named.values()] }, exchanges, heirs, shared };
  }

  #surveyItem(given: ItemTarget): Omit<Survey, 'asOf'> {
    const target = { ...given, exchange: given.exchange.toLowerCase() };
    const { source, item, wanted } = this.#find(target);
    const holders = findHolders(this.#record, wanted, 0).add(source);
    const exchanges = [...holders];
    return {
      what: target,
      target,
      exchanges,
      heirs: [],
      excerpt: item.text.slice(0, EXCERPT_CHARACTERS).toWellFormed(),
      kind: item.kind,
      sessions: readUnits(this.#db).filter((unit) => unit.exchanges.some((each) => holders.has(each))).length,
      inFlight: this.inFlight(exchanges),
      shared: { bytes: 0, sessions: 0 },
      findsQuotes: wanted.quotes.length > 0,
    };
  }

  #find({ exchange, side, item: id }: ItemTarget): { source: number; item: Item; wanted: Wanted } {
    const source = this.#db.prepare<[string], number>('SELECT seq FROM exchanges WHERE id = ?').pluck().get(exchange);
    const stored = source === undefined ? undefined : this.#record.exchange(source);
    if (source === undefined || !stored)
      throw new GatehouseError('not_found', `There is no exchange "${exchange}". See \`gatehouse log\`.`);
    const message = stored.message(side);
    if (message === 'edited') throw new GatehouseError('conflict', EDITED);
    const item = typeof message === 'string' ? undefined : stored.items(side, message).find((each) => each.id === id);
    if (item) return { source, item, wanted: (this.#wanted = new Wanted(item)) };
    const hint = `See \`gatehouse show ${exchange}\`.`;
    throw new GatehouseError('not_found', `The ${side} of exchange ${exchange} has no item "${id}". ${hint}`);
  }
}

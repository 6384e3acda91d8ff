import { unescape } from 'node:querystring';
import type { HeaderPairs } from '../contract/exchange.ts';
import { FATES, mayHaveLeft, type Fate, type Trail } from '../contract/trace.ts';
import { decodeIds } from '../record/chunk-format.ts';
import { WITHHELD } from '../record/credentials.ts';
import type { RequestEntry } from '../record/entries.ts';
import type { LongRead } from '../record/long-read.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { BlindSpots } from './blind-spots.ts';
import { BodyScan, MARK } from './body-scan.ts';
import { fateOf } from './fate.ts';
import { asBytes, Needle } from './needle.ts';
import { sightingIn, type Place } from './sighting.ts';

const MOST_TRAILS = 100;

interface Tally extends Omit<Trail, 'first' | 'sessions'> {
  first: { exchange: number; place: Place };
  sessions: Set<string | null>;
}

/** One text's way through the record. It is given the exchanges oldest first. */
export class Search {
  readonly blindSpots = new BlindSpots();
  timesSent = 0;
  readonly #record: LongRead;
  readonly #needle: Needle;
  readonly #bodies: BodyScan;
  readonly #headersHold = new Map<number, boolean>();
  readonly #tallies = new Map<string, Tally>();

  constructor(record: LongRead, text: string) {
    this.#record = record;
    this.#needle = new Needle(text);
    this.#bodies = new BodyScan(this.#needle, (id) => record.chunk(id));
  }

  get answer(): Fate | undefined {
    return FATES.find((fate) => [...this.#tallies.values()].some((tally) => tally.fate === fate));
  }

  takeRequest(stored: StoredExchange): void {
    const { request, response, rows } = stored;
    if (!request) return rows[0]?.json === null ? undefined : this.blindSpots.add('damaged');
    const fate = fateOf(request, response);
    const [headers, ...body] = decodeIds(rows[0]?.chunks ?? null);
    const marks = this.#bodies.marksOf(body) | (request.message && headers === undefined ? MARK.damaged : 0);
    const inHeaders = headers !== undefined && this.#isInHeaders(headers);
    if (marks & MARK.holds) this.#count(request, fate, 'body');
    else if (inHeaders) this.#count(request, fate, 'header');
    else if (this.#isInAddress(request)) this.#count(request, fate, 'path');

    if (!mayHaveLeft(fate)) return;
    if (!request.message) this.blindSpots.add('lost');
    if (marks & MARK.erased) this.blindSpots.add('erased');
    if (marks & MARK.damaged) this.blindSpots.add('damaged');
    if (marks & MARK.media) this.blindSpots.add('media');
    if (request.problem !== null || request.message?.undecoded || (fate === 'pushed' && marks & MARK.leftOut))
      this.blindSpots.add('unreadable');
    for (const parameter of request.path.split(/[?&]/).slice(1))
      if (parameter.endsWith(WITHHELD)) this.blindSpots.addWithheld(`?${parameter.slice(0, -WITHHELD.length)}`);
  }

  takeReply(stored: StoredExchange): void {
    const { request } = stored;
    const message = stored.message('response');
    if (!request || typeof message === 'string') return;
    const bytes = message.body.toString('latin1');
    const inDeltas = (): boolean =>
      this.#needle.mayBeInPieces(bytes) &&
      stored.items('response', message).some(({ text }) => this.#needle.isIn(asBytes(text)));
    if (this.#needle.isIn(bytes) || inDeltas()) this.#count(request, 'from_model', 'body');
    else if (this.#needle.isIn(asLines(message.headers))) this.#count(request, 'from_model', 'header');
  }

  trails(): Trail[] {
    const tallies = [...this.#tallies.values()].toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate));
    return tallies.slice(0, MOST_TRAILS).flatMap(({ first, sessions, ...trail }) => {
      const stored = this.#record.exchange(first.exchange);
      const side = trail.fate === 'from_model' ? 'response' : 'request';
      if (!stored) return [];
      return { ...trail, sessions: sessions.size, first: sightingIn(stored, side, first.place, this.#needle) };
    });
  }

  #count({ exchange, id, at, agent, session, gate, provider, upstream }: RequestEntry, fate: Fate, place: Place): void {
    const way = { fate, agent, gate, provider, origin: URL.parse(upstream ?? '')?.origin ?? null };
    const key = JSON.stringify(way);
    const { first = { exchange, place }, count = 0, sessions = new Set() } = this.#tallies.get(key) ?? {};
    this.#tallies.set(key, { ...way, first, count: count + 1, sessions: sessions.add(session), last: { id, at } });
    if (fate === 'sent') this.timesSent++;
  }

  #isInHeaders(id: number): boolean {
    const known = this.#headersHold.get(id);
    if (known !== undefined) return known;
    const { bytes } = this.#record.chunk(id) ?? {};
    if (!(bytes instanceof Buffer)) this.blindSpots.add(bytes === 'erased' ? 'erased' : 'damaged');
    const headers = bytes instanceof Buffer ? (JSON.parse(String(bytes)) as HeaderPairs) : [];
    for (const [name, value] of headers) if (value === WITHHELD) this.blindSpots.addWithheld(name);
    const holds = this.#needle.isIn(asLines(headers));
    this.#headersHold.set(id, holds);
    return holds;
  }

  #isInAddress({ upstream, path }: RequestEntry): boolean {
    const address = (upstream ?? '').replace(/\/$/, '') + path.replaceAll(WITHHELD, '\0');
    return this.#needle.isIn(address) || (address.includes('%') && this.#needle.isIn(asBytes(unescape(address))));
  }
}

/** Node gives headers as Latin-1, so these are the bytes that were sent. */
function asLines(headers: HeaderPairs): string {
  return headers.map(([name, value]) => `${name}: ${value === WITHHELD ? '' : value}\n`).join('');
}

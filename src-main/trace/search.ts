import { unescape } from 'node:querystring';
import type { HeaderPairs } from '../contract/exchange.ts';
import { mayHaveLeft, type Fate } from '../contract/trace.ts';
import { decodeIds } from '../record/chunk-format.ts';
import { WITHHELD } from '../record/credentials.ts';
import { isPartlyErased, type RequestEntry } from '../record/entries.ts';
import type { LongRead } from '../record/long-read.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { BodyScan, MARK } from './body-scan.ts';
import { fateOf } from './fate.ts';
import { addObstacle, addTally, noFindings, type Place } from './findings.ts';
import { asBytes, Needle } from './needle.ts';

const LONGEST_NAME = 60;

/** One text's way through the record. It is given the exchanges oldest first. */
export class Search {
  readonly findings = noFindings();
  readonly #record: LongRead;
  readonly #needle: Needle;
  readonly #bodies: BodyScan;
  readonly #headersHold = new Map<number, boolean>();

  constructor(record: LongRead, text: string) {
    this.#record = record;
    this.#needle = new Needle(text);
    this.#bodies = new BodyScan(this.#needle, (id) => record.chunk(id), record.lastChunk());
  }

  takeRequest(stored: StoredExchange): void {
    const { request, response, rows } = stored;
    if (!request) return rows[0]?.json === null ? undefined : addObstacle(this.findings, 'damaged');
    const fate = fateOf(request, response);
    const [headers, ...body] = decodeIds(stored.rowOf('request')?.chunks ?? null);
    let marks = this.#bodies.marksOf(body);
    if (request.message && isPartlyErased(request.message)) marks |= MARK.erased;
    else if (request.message && headers === undefined) marks |= MARK.damaged;
    const inHeaders = headers !== undefined && this.#isInHeaders(headers);
    if (marks & MARK.holds) this.#count(request, fate, 'body');
    else if (inHeaders) this.#count(request, fate, 'header');
    else if (this.#isInAddress(request)) this.#count(request, fate, 'path');

    if (!mayHaveLeft(fate)) return;
    if (!request.message) addObstacle(this.findings, 'lost');
    if (marks & MARK.erased) addObstacle(this.findings, 'erased');
    if (marks & MARK.damaged) addObstacle(this.findings, 'damaged');
    if (marks & MARK.media) addObstacle(this.findings, 'media');
    if (request.problem !== null || request.message?.undecoded || (fate === 'pushed' && marks & MARK.leftOut))
      addObstacle(this.findings, 'unreadable');
    for (const parameter of request.path.split(/[?&]/).slice(1))
      if (parameter.endsWith(WITHHELD)) this.#withhold(`?${parameter.slice(0, -WITHHELD.length)}`);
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

  #count({ exchange, id, at, agent, session, gate, provider, upstream }: RequestEntry, fate: Fate, place: Place): void {
    const way = { fate, agent, gate, provider, origin: URL.parse(upstream ?? '')?.origin ?? null };
    addTally(this.findings, {
      ...way,
      count: 1,
      first: { exchange, place },
      last: { id, at },
      sessions: new Set([session]),
    });
  }

  #withhold(name: string): void {
    this.findings.withheld.add(name.toLowerCase().slice(0, LONGEST_NAME));
  }

  #isInHeaders(id: number): boolean {
    const known = this.#headersHold.get(id);
    if (known !== undefined) return known;
    const { bytes } = this.#record.chunk(id) ?? {};
    if (!bytes) addObstacle(this.findings, 'damaged');
    const headers = bytes ? (JSON.parse(String(bytes)) as HeaderPairs) : [];
    for (const [name, value] of headers) if (value === WITHHELD) this.#withhold(name);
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

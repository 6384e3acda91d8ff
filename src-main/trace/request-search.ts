import { unescape } from 'node:querystring';
import type { HeaderPairs } from '../contract/exchange.ts';
import { mayHaveLeft } from '../contract/trace.ts';
import { WITHHELD } from '../record/credentials.ts';
import { isPartlyErased, type RequestEntry } from '../record/entries.ts';
import type { Chunk } from '../record/message-reader.ts';
import { BodyScan, MARK } from './body-scan.ts';
import { addFind, addObstacle, noFindings, type Obstacle } from './findings.ts';
import { asBytes, asLines, Needle } from './needle.ts';
import type { ReadRequest } from './request-reader.ts';

const LONGEST_NAME = 60;

/** One text's way through the requests, which it is given oldest first. */
export class RequestSearch {
  readonly findings = noFindings();
  readonly #needle: Needle;
  readonly #chunk: (id: number) => Chunk | undefined;
  readonly #bodies: BodyScan;
  readonly #headersHold = new Map<number, boolean>();

  constructor(text: string, chunk: (id: number) => Chunk | undefined, idLimit: number) {
    this.#needle = new Needle(text);
    this.#chunk = chunk;
    this.#bodies = new BodyScan(this.#needle, chunk, idLimit);
  }

  take(read: ReadRequest | 'damaged'): void {
    if (read === 'damaged') return addObstacle(this.findings, 'damaged');
    const { request, ids } = read;
    const [headers] = ids;
    let marks = this.#bodies.marksOf(ids.slice(1));
    if (request.message && isPartlyErased(request.message)) marks |= MARK.erased;
    else if (request.message && headers === undefined) marks |= MARK.damaged;
    const inHeaders = headers !== undefined && this.#isInHeaders(headers);
    const place = marks & MARK.holds ? 'body' : inHeaders ? 'header' : this.#isInAddress(request) && 'path';
    const obstacles = obstaclesIn(read, marks);
    const withheld = request.path.split(/[?&]/).filter((part, at) => at > 0 && part.endsWith(WITHHELD));
    if (!place && obstacles.length === 0 && withheld.length === 0) return;

    const fate = read.fate();
    if (place) addFind(this.findings, request, fate, place);
    if (!mayHaveLeft(fate)) return;
    for (const obstacle of obstacles) addObstacle(this.findings, obstacle);
    for (const parameter of withheld) this.#withhold(`?${parameter.slice(0, -WITHHELD.length)}`);
  }

  #withhold(name: string): void {
    this.findings.withheld.add(name.toLowerCase().slice(0, LONGEST_NAME));
  }

  #isInHeaders(id: number): boolean {
    const known = this.#headersHold.get(id);
    if (known !== undefined) return known;
    const { bytes } = this.#chunk(id) ?? {};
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

function obstaclesIn({ request: { message, problem, gate } }: ReadRequest, marks: number): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (!message) obstacles.push('lost');
  if (marks & MARK.erased) obstacles.push('erased');
  if (marks & MARK.damaged) obstacles.push('damaged');
  if (marks & MARK.media) obstacles.push('media');
  if (problem !== null || message?.undecoded || (gate === 'bridge.ingress' && marks & MARK.leftOut))
    obstacles.push('unreadable');
  return obstacles;
}

import type { IncomingMessage } from 'node:http';
import { label, sideCallOf, threadOf } from '../agents/session.ts';
import type { ExchangeSummary, HeaderPairs } from '../contract/exchange.ts';
import type { Dialect, Purpose, RequestReading } from '../dialects/dialect.ts';
import { dialectFor, isHousekeeping } from '../dialects/registry.ts';
import { readSafely } from '../dialects/reply-reader.ts';
import { free, keepRoomFor } from '../outline/memory.ts';
import { MAX_WIRE_BYTES, receiveBody, type ReceivedBody } from '../proxy/body.ts';
import { pairsOf } from '../proxy/headers.ts';
import { routeOf, withoutQuery, type Route } from '../proxy/route.ts';
import { targetWithoutCredentials } from '../record/credentials.ts';
import type { Message } from '../record/entries.ts';
import { cannotRead, decode } from './reading.ts';

/** Of a body that is refused for its size, the record keeps the beginning. */
const KEPT_CHUNKS_OF_OVERSIZED = 16;

export interface ReadRequest
  extends Pick<RequestReading, 'items'>, Pick<ExchangeSummary, 'model' | 'session' | 'subagent' | 'sideCall'> {
  /** For the record alone, which takes its bytes away. */
  message: Message;
  size: number;
  unreadable: string | undefined;
}

/** A request as it came from the agent. It is read only when first needed, which is after forwarding unless armed. */
export class Incoming {
  readonly method: string;
  readonly headers: HeaderPairs;
  readonly route: Route | undefined;
  readonly agent: string;
  /** Path and query, fit for the record. */
  readonly shownTarget: string;
  readonly dialect: Dialect;
  readonly ownPort: number | undefined;
  body: ReceivedBody = { chunks: [], size: 0, end: 'cut' };
  readonly #message: IncomingMessage;
  readonly #path: string;
  readonly #purpose: Purpose;
  #read: Promise<ReadRequest> | undefined;

  constructor(message: IncomingMessage, purpose: Purpose) {
    const { method = 'GET', url = '/' } = message;
    this.#message = message;
    this.#purpose = purpose;
    this.method = method;
    this.headers = pairsOf(message.rawHeaders);
    this.route = routeOf(message);
    this.agent = this.route?.agent ?? 'unknown';
    this.shownTarget = targetWithoutCredentials(this.route?.target ?? url);
    this.#path = withoutQuery(this.shownTarget);
    this.dialect = dialectFor(method, this.#path);
    this.ownPort = message.socket.localPort;
  }

  get isHousekeeping(): boolean {
    return isHousekeeping(this.method, this.#path, this.body.size);
  }

  async receive(): Promise<void> {
    const declaredTooLarge = Number(this.#message.headers['content-length']) > MAX_WIRE_BYTES;
    this.body = declaredTooLarge ? { chunks: [], size: 0, end: 'too_large' } : await receiveBody(this.#message);
    if (this.body.end === 'too_large') this.body.chunks.splice(KEPT_CHUNKS_OF_OVERSIZED);
  }

  read(): Promise<ReadRequest> {
    return (this.#read ??= this.#readOnce());
  }

  /** For when they have been forwarded. Reading has joined them into a copy by then. */
  dropChunks(): void {
    if (!this.#read) return;
    keepRoomFor(this.body.size);
    free(this.body.chunks.splice(0));
  }

  async #readOnce(): Promise<ReadRequest> {
    const { message, body, unreadable } = await decode(this.headers, this.body.chunks);
    const reading: RequestReading & { unreadable?: string } =
      body && this.body.end === 'complete' && !this.isHousekeeping
        ? readSafely(() => this.dialect.readRequest(body, this.#path, this.#purpose))
        : { items: [], unreadable };
    const { session, subagent } = threadOf(this.headers);
    return {
      message,
      size: (body ?? message.wire).length,
      items: reading.items,
      model: label(reading.model),
      session: label(session ?? reading.session ?? this.route?.run),
      subagent,
      sideCall: this.isHousekeeping ? 'set_up' : sideCallOf(this.#path, this.headers, reading.items),
      unreadable: cannotRead('request', reading.unreadable),
    };
  }
}

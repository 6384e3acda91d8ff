import type { ServerResponse } from 'node:http';
import type { HeaderPairs } from '../contract/exchange.ts';
import { endToEnd, headerValue } from './headers.ts';

export interface Head {
  status: number;
  statusText?: string | undefined;
  headers: HeaderPairs;
}

/** The way back to the agent. To the agent, the response is never over before `end` is called. */
export class Downstream {
  /** The status that the agent got. */
  status: number | null = null;
  /** The agent went away before the end. */
  left = false;
  onLeave: (() => void) | undefined;
  readonly #response: ServerResponse;
  readonly #patienceMs: number;
  /** How many more bytes would complete the response without us. */
  #remaining = Infinity;
  #last: Buffer | undefined;

  /** `patienceMs` is how long a reply that is over waits for an agent that reads none of it. */
  constructor(response: ServerResponse, patienceMs: number) {
    this.#patienceMs = patienceMs;
    this.#response = response;
    response.sendDate = false;
    response.once('close', () => {
      if (response.writableEnded) return;
      this.left = true;
      this.onLeave?.();
    });
  }

  sendHead({ status, statusText, headers }: Head): void {
    const bodiless = status === 204 || status === 304 || this.#response.req.method === 'HEAD';
    this.#remaining = bodiless ? 0 : Number(headerValue(headers, 'content-length') ?? Infinity);
    this.#response.writeHead(status, statusText, endToEnd(headers).flat());
    this.status = status;
    if (this.#remaining === 0) return;
    // Corked for a tick, so that content which came with the head leaves in one write with it. The socket,
    // not the response: one that ends while corked writes its last chunks after the end marker.
    const { socket } = this.#response;
    socket?.cork();
    // Not `flushHeaders`, which writes the headers' bytes as UTF-8 a second time.
    this.#response.write(Buffer.alloc(0));
    process.nextTick(() => socket?.uncork());
  }

  send(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.#remaining -= bytes.length;
    if (this.#remaining > 0) this.#response.write(bytes);
    else this.#last = bytes;
  }

  sendJson(status: number, json: string, headers: HeaderPairs = []): void {
    const body = Buffer.from(json);
    this.sendHead({
      status,
      headers: [['content-type', 'application/json'], ['content-length', String(body.length)], ...headers],
    });
    this.send(body);
  }

  end(): void {
    if (this.#response.writableEnded) return;
    this.#limitWaiting(this.#last?.length);
    this.#response.end(this.#last);
  }

  /** Breaks off as the upstream did, so that the agent does not take a cut reply for a whole one. */
  breakOff(): void {
    this.#limitWaiting();
    this.#response.socket?.destroySoon();
  }

  /** What is unread stays in our memory. The server closes a socket that times out, and each read puts that off. */
  #limitWaiting(moreBytes = 0): void {
    const { writableLength, writableHighWaterMark } = this.#response;
    if (writableLength + moreBytes > writableHighWaterMark) this.#response.setTimeout(this.#patienceMs);
  }
}

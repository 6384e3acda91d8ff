import { setTimeout as pause } from 'node:timers/promises';
import type { Dialect, Streaming } from '../dialects/dialect.ts';
import { splitEvents } from '../dialects/event-stream.ts';
import { StreamReader } from '../dialects/reply-reader.ts';
import { codingsOf } from '../proxy/codings.ts';
import type { Downstream, Head } from '../proxy/downstream.ts';
import { headerValue, without } from '../proxy/headers.ts';

/** Long enough for an agent to have read what came before. */
const PAUSE_IN_ENDING_MS = 300;

export interface HoldOptions {
  downstream: Downstream;
  head: Head;
  dialect: Dialect;
  /** Whether text and thinking may go out before the verdict. */
  textIsLive: boolean;
  /** How long from now the agent can go without a head, and then without an event. */
  headInMs: number;
  keepAliveMs: number;
  onKeepAlive: () => void;
}

/** A reply that waits for its verdict. Only whole events ever leave early, and never one of a tool call. */
export class HeldReply {
  /** Reads along, when text is live. */
  readonly reader: StreamReader | undefined;
  readonly #options: HoldOptions;
  /** Set for a stream that we can add events to, which a compressed one is not. */
  readonly #streaming: Streaming | undefined;
  readonly #held: Buffer[] = [];
  readonly #sent: Buffer[] = [];
  #sentBytes = 0;
  #sendingLive: NodeJS.Immediate | undefined;
  #headTimer: NodeJS.Timeout | undefined;
  #keepAliveTimer: NodeJS.Timeout | undefined;

  constructor(options: HoldOptions) {
    this.#options = options;
    const { head, dialect, textIsLive, headInMs } = options;
    const isStream = /^\s*text\/event-stream/i.test(headerValue(head.headers, 'content-type') ?? '');
    const streaming =
      isStream && head.status < 300 && codingsOf(head.headers).length === 0 ? dialect.streaming : undefined;
    this.#streaming = streaming;
    if (!streaming) return;
    if (textIsLive) this.reader = new StreamReader(streaming);
    this.#headTimer = setTimeout(() => this.#keepAlive(streaming), Math.max(0, headInMs));
  }

  get keepsAlive(): boolean {
    return this.#streaming !== undefined;
  }

  push(chunk: Buffer): void {
    this.#held.push(chunk);
    if (!this.reader) return;
    this.reader.push(chunk);
    // If this was the reply's end, the plugins get their question first, and think while the text goes out.
    this.#sendingLive ??= setImmediate(() => this.#sendLive());
  }

  release(): void {
    const { downstream, head } = this.#options;
    this.close();
    if (downstream.status === null) downstream.sendHead(head);
    for (const chunk of this.#held) downstream.send(chunk);
  }

  async stop(message: string): Promise<void> {
    const { downstream, dialect } = this.#options;
    this.close();
    if (downstream.status === null || !this.#streaming) return downstream.sendJson(400, dialect.refusal(message));
    const pieces = this.#streaming.ending(splitEvents(Buffer.concat(this.#sent)), message);
    for (const [position, piece] of pieces.entries()) {
      if (position > 0) await pause(PAUSE_IN_ENDING_MS);
      if (downstream.left) return;
      downstream.send(Buffer.from(piece));
    }
  }

  close(): void {
    clearImmediate(this.#sendingLive);
    clearTimeout(this.#headTimer);
    clearInterval(this.#keepAliveTimer);
  }

  #sendLive(): void {
    this.#sendingLive = undefined;
    this.#sendUpTo(this.reader?.liveBytes ?? 0);
  }

  #keepAlive(streaming: Streaming): void {
    if (this.#options.downstream.status === null) this.#options.onKeepAlive();
    this.#sendEarly(Buffer.alloc(0));
    this.#keepAliveTimer = setInterval(() => {
      if (streaming.opensBeforeKeepAlive && this.#sentBytes === 0) {
        // Until the provider opens its reply, the silence is its own.
        if (this.#held.length === 0) return;
        this.#sendOpening(streaming);
      }
      this.#options.onKeepAlive();
      this.#sendEarly(Buffer.from(streaming.keepAlive));
    }, this.#options.keepAliveMs);
  }

  #sendOpening(streaming: Streaming): void {
    const reader = new StreamReader(streaming);
    for (const chunk of this.#held) if (reader.openingBytes === 0) reader.push(chunk);
    this.#sendUpTo(reader.openingBytes);
  }

  /** `end` counts from the start of the reply. */
  #sendUpTo(end: number): void {
    const length = end - this.#sentBytes;
    if (length <= 0) return;
    const held = Buffer.concat(this.#held.splice(0));
    if (length < held.length) this.#held.push(held.subarray(length));
    this.#sendEarly(held.subarray(0, length));
    this.#sent.push(held.subarray(0, length));
    this.#sentBytes = end;
    this.#keepAliveTimer?.refresh();
  }

  /** A reply that starts before its verdict may end differently, so its length is no longer known. */
  #sendEarly(bytes: Buffer): void {
    const { downstream, head } = this.#options;
    if (downstream.status === null) downstream.sendHead({ ...head, headers: without(head.headers, 'content-length') });
    downstream.send(bytes);
  }
}

import type { Item, Usage } from '../contract/exchange.ts';
import type { ServerEvent } from './event-stream.ts';

export interface RequestReading {
  items: Item[];
  model?: string | undefined;
  /** The agent's own conversation id, where the body carries one. */
  session?: string | undefined;
}

/** `headline` leaves out the text of tool results, which is most of a history and which only a plugin reads. */
export type Purpose = 'whole' | 'headline';

export interface ReplyReading {
  items: Item[];
  usage?: Usage | undefined;
  /** Why the reply cannot be judged whole. The items are those read so far. */
  unreadable?: string | undefined;
}

/**
 * What an event means for holding. `content` is text or thinking, and may stream live. `framing` carries
 * nothing, and travels with the content around it. `held` is a tool call, anything unknown, or the reply's end.
 */
export type EventRole = 'content' | 'framing' | 'held';

/** Folds one streamed reply into items. `take` throws `Unreadable`. */
export interface StreamFold {
  take(event: ServerEvent): EventRole;
  /** Takes the lines of a block that the standard ignores, where this format's clients do not. */
  takeLoose?(lines: string): EventRole;
  /** Whether the stream has reached its proper end. */
  readonly complete: boolean;
  reading(): ReplyReading;
}

/** One wire format. Nothing here does I/O, and the readers throw only `Unreadable`. */
export interface Dialect {
  /** `path` has no query. */
  matches(path: string): boolean;
  readRequest(body: Buffer, path: string, purpose?: Purpose): RequestReading;
  /** Reads a reply that came in one piece. */
  readWhole(text: string): ReplyReading;
  /** Absent where replies are only ever read whole. */
  streaming?: Streaming;
  /** The body of a 400 on which agents give up at once and show `message`. */
  refusal(message: string): string;
  /** The body of any other error of ours. */
  failure(message: string): string;
}

export interface Streaming {
  fold(): StreamFold;
  /** An event that keeps an agent waiting and means nothing. */
  keepAlive: string;
  /** Clients reject a keep-alive ahead of the provider's opening events, so those, which carry nothing, go first. */
  opensBeforeKeepAlive?: boolean;
  /**
   * What to append to the events already sent, so that the agent gives up and shows `message`.
   * A pause between the pieces lets the agent read each on its own.
   */
  ending(sent: readonly ServerEvent[], message: string): string[];
}

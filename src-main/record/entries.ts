/** What the record holds. An entry is never changed: an exchange is the sum of the entries about it. */

import type { ItemTarget, SessionTarget } from '../contract/erasing.ts';
import type { Addition, Asked, ExchangeSummary, HeaderPairs, Seat, Verdict } from '../contract/exchange.ts';
import type { Timing } from '../contract/insight.ts';

type Known<Keys extends keyof ExchangeSummary> = Pick<ExchangeSummary, Keys>;

interface Judged {
  /** The exchange's `seq`. */
  exchange: number;
  verdicts: Verdict[];
  /** Seats that were asked, and whose verdicts follow in later entries. */
  awaiting: Seat[];
}

export interface RequestEntry
  extends
    Judged,
    Known<'id' | 'at' | 'agent' | 'session' | 'repo' | 'provider' | 'method' | 'path' | 'model' | 'headline'>,
    Known<'gate' | 'subagent' | 'sideCall' | 'run' | 'branch' | 'requestBytes' | 'problem'> {
  type: 'request';
  /** What `headline` tells of, where it is a turn of a conversation. */
  cause?: 'prompt' | 'result' | undefined;
  upstream: string | null;
  act: number;
}

export interface ResponseEntry
  extends
    Judged,
    Known<'status' | 'outcome' | 'tools' | 'usage' | 'responseBytes' | 'durationMs' | 'problem' | 'stopMessage'> {
  type: 'response';
  headline: string | null;
  /** The provider's own status, where it answered. */
  upstreamStatus: number | null;
  additions: Addition[];
  /** Absent where there was no call to a provider to time. */
  timing?: Timing;
}

export interface VerdictsEntry extends Judged {
  type: 'verdicts';
  /** A step of Ask me. An answer of `allowed` has its signed permit. */
  question?: (Asked & { permit?: string }) | undefined;
}

export type ExchangeEntry = RequestEntry | ResponseEntry | VerdictsEntry;

/** Says that a violation is a false positive, or no longer. It points at one of a verdict's `violations`. */
export interface MarkEntry extends Pick<Seat, 'stage' | 'plugin'> {
  type: 'mark';
  /** The exchange's id. */
  of: string;
  position: number;
  falsePositive: boolean;
}

/** What an erasure takes, and why. It has no content. */
export interface Intent {
  why: 'user' | 'retention';
  what: { sessions: SessionTarget[] } | ItemTarget;
  /** How many. */
  exchanges: number;
  /** Each range includes both its ends. */
  entries: [first: number, last: number][];
}

export interface TombstoneEntry extends Intent {
  type: 'tombstone';
  signature: string;
}

export type Entry =
  | ExchangeEntry
  | MarkEntry
  | TombstoneEntry
  | { type: 'act'; seq: number; hash: string }
  /** The store could not be written. What did not fit into memory meanwhile is counted, unless a stop cut that short. */
  | {
      type: 'gap';
      from: string;
      to: string;
      cause: string;
      lostBodies: number;
      lostEntries: number;
      cutShort?: true | undefined;
    }
  /** At start-up the record did not match its signed head. */
  | { type: 'damage'; found: string };

export interface Message {
  headers: HeaderPairs;
  wire: Uint8Array;
  /** Present when the body came compressed; `null` if it could not be decoded. */
  decoded?: Uint8Array | null | undefined;
}

export interface Write {
  entry: Entry;
  message?: Message | undefined;
  /** In place of `message`, one whose chunks are there already. */
  stored?: { message: StoredMessage; chunks: Uint8Array } | undefined;
}

/** An erased entry, entered again without an item. Its message is `kept` as it was, or only `remains`. */
export interface Restatement {
  entry: Entry & { restates: number };
  kept?: Write['stored'];
  remains?: { message: Message; erased: StoredMessage['erased'] };
}

/** Binds an entry to the headers and body that were stored with it. */
export interface StoredMessage {
  /** The digest of the digests of its chunks. */
  digest: string;
  size: number;
  /** Only where the body came compressed. Otherwise the body is the wire bytes. */
  wireDigest?: string;
  /** The body could not be decoded, and is kept as it came. */
  undecoded?: true;
  /** The body is not as it was sent: text was erased from these items, or `all` of it. The rest describes what is left. */
  erased?: string[] | 'all' | undefined;
}

export type Stored<Kind extends Entry = Entry> = Kind & { written: string; message?: StoredMessage };

export function isAboutExchange<Kind extends Entry>(entry: Kind): entry is Kind & ExchangeEntry {
  return 'exchange' in entry;
}

/** Whether a message was entered again without some of its text, and so is not as it was sent. */
export function isPartlyErased({ erased }: StoredMessage): boolean {
  return erased !== undefined;
}

/** The end of an exchange about which nothing more is known. */
export function bareResponse(exchange: number, outcome: ResponseEntry['outcome']): ResponseEntry {
  return {
    type: 'response',
    exchange,
    outcome,
    status: null,
    upstreamStatus: null,
    headline: null,
    tools: [],
    usage: null,
    responseBytes: null,
    durationMs: null,
    problem: null,
    stopMessage: null,
    additions: [],
    verdicts: [],
    awaiting: [],
  };
}

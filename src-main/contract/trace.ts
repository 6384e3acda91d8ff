import type { ExchangeSummary, Item, Side } from './exchange.ts';

export const MAX_TRACE_CHARACTERS = 65_536;

/** What became of a message that holds the text. The first of these that happened is the answer. */
export const FATES = ['sent', 'maybe_sent', 'pushed', 'from_model', 'stopped', 'unsent', 'handed_off'] as const;
export type Fate = (typeof FATES)[number];

export function mayHaveLeft(fate: Fate | 'not_found' | undefined): boolean {
  return fate === 'sent' || fate === 'maybe_sent' || fate === 'pushed';
}

export const FATE_LABELS: Record<Fate, string> = {
  sent: 'sent',
  maybe_sent: 'may have left',
  pushed: 'in a push',
  from_model: 'from the model',
  stopped: 'stopped',
  unsent: 'failed to leave',
  handed_off: 'handed off',
};

export interface Sighting extends Pick<ExchangeSummary, 'id' | 'at' | 'session' | 'repo' | 'model'> {
  side: Side;
  /** `body` is a part of it that belongs to no item, such as `metadata`. */
  place: 'item' | 'body' | 'header' | 'path';
  item: Pick<Item, 'id' | 'kind' | 'name' | 'path' | 'turn'> | null;
  /** The call that read it or holds it, as in "Read .env". Untrusted text. */
  call: string | null;
}

/** The messages with the text that one agent sent one way, and that met one fate. */
export interface Trail extends Pick<ExchangeSummary, 'agent' | 'gate' | 'provider'> {
  fate: Fate;
  /** The provider's address at the time. */
  origin: string | null;
  count: number;
  sessions: number;
  first: Sighting;
  last: Pick<ExchangeSummary, 'id' | 'at'>;
}

export interface BlindSpot {
  kind: 'gap' | 'erased' | 'damaged' | 'unreadable' | 'media' | 'withheld' | 'lines';
  /** Completes "Not searched: …". */
  what: string;
}

/** It does not repeat the text. */
export interface TraceReport {
  answer: Fate | 'not_found';
  /** Set when the answer is not about the whole text but about its longest line, which has this number. */
  line: number | null;
  /** By fate, then oldest first. At most 100. */
  trails: Trail[];
  /** How many requests took it to a provider, the first included. */
  timesSent: number;
  searched: { exchanges: number; since: string | null; replies: boolean };
  blindSpots: BlindSpot[];
}

export interface TraceProgress {
  /** Replies are searched only once no request is found to have taken the text to a provider. */
  through: 'requests' | 'replies';
  done: number;
  total: number;
}

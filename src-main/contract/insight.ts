/** What the service works out from the record for the window. No answer grows with the size of a body. */

import type { ExchangeDetail, Item, ItemKind, MessageDetail, Side, SideCall, Usage } from './exchange.ts';

export const STEPS_PER_PAGE = 40;

/** All that the model read, cached or not. */
export const promptTokens = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

/** What an image item stands for. Only `raster` has bytes to fetch. */
export type Picture =
  | { is: 'raster'; type: string; bytes: number }
  | { is: 'remote'; url: string }
  | { is: 'unshown'; type: string | null };

export interface ShownItem extends Item {
  side: Side;
  /** `text` is only the beginning. */
  cut: boolean;
  picture?: Picture | undefined;
}

/** An item, and for a call what came of it. */
export interface Step {
  item: ShownItem;
  results: ShownItem[];
}

/** `fresh` is what came after the model last spoke; `conversation` is all of the request but `system` and `tools`. */
export const PARTS = ['fresh', 'conversation', 'system', 'tools', 'reply'] as const;
export type Part = (typeof PARTS)[number];

export interface StepPage {
  steps: Step[];
  total: number;
}

/** The item that a finding names, with the match and a little on either side. */
export interface Evidence {
  item: ShownItem;
  excerpt: { argument?: string; before: string; match: string; after: string } | null;
}

/** Milliseconds since the request's first byte arrived. A moment that never came is absent. */
export interface Timing {
  received?: number;
  forwarded?: number;
  firstByte?: number;
  lastByte?: number;
}

export type MessageFacts = Omit<MessageDetail, 'items'>;

export interface ExchangeView extends Omit<ExchangeDetail, Side> {
  request: MessageFacts;
  response: (MessageFacts & { status: number }) | null;
  fresh: StepPage;
  reply: StepPage;
  sizes: Record<Part, { steps: number; bytes: number }>;
  /** By verdict, then by finding. */
  evidence: (Evidence | null)[][];
  /** How to take a turn out of this agent's history. */
  rewind: string;
  timing: Timing | null;
}

/** What the agent sent back for a reply's calls, by the id of each call's item. */
export interface LaterResults {
  exchange: string;
  results: Record<string, ShownItem[]>;
}

export interface Change extends Pick<Item, 'kind' | 'name' | 'turn'> {
  how: 'added' | 'removed' | 'edited';
  /** Long texts are narrowed to where they first differ. */
  before: string;
  after: string;
  narrowed: boolean;
}

export interface Extent {
  items: number;
  bytes: number;
}

export interface TurnChanges {
  previous: { id: string; at: string; model: string | null };
  /** Most of the history gave way to a summary. */
  compacted: boolean;
  /** Of the conversation, without system prompt and tools. */
  history: Record<'kept' | 'dropped' | 'added', Extent>;
  /** Everything but the turn's own additions at the end. `changes` may hold only the first of `total`. */
  changes: Change[];
  total: number;
}

export type MissCause =
  | { cause: 'model'; from: string | null; to: string | null }
  | { cause: 'changed'; change: Change; compacted: boolean }
  | { cause: 'expired' | 'unexplained'; idleMs: number };

export interface CallTokens {
  id: string;
  at: string;
  model: string | null;
  subagent: string | null;
  sideCall: SideCall | null;
  usage: Usage;
  /** Tokens that the turn `after` left in the cache, and that this one paid for again. */
  miss: { tokens: number; after: string } | null;
}

export interface ContextShare {
  kind: ItemKind;
  /** Tool results are told apart by tool. */
  tool: string | null;
  items: number;
  bytes: number;
}

export interface RateLimit {
  name: string;
  /** From 0 to 1. */
  used: number;
  remaining: number | null;
  resetsAt: string | null;
}

export interface SessionTokenReport {
  calls: CallTokens[];
  /** An estimate from list prices, in US dollars. It leaves out `unpriced` models, and is absent if all are. */
  cost: { dollars: number; unpriced: string[] } | null;
  /** Of the newest turn of the session's own conversation. */
  context: { exchange: string; tokens: number; window: number | null; shares: ContextShare[] } | null;
  rateLimits: { at: string; limits: RateLimit[] } | null;
}

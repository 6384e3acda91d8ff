/** Ask me: the questions that hold a blocked exchange, and the sessions that a stop has left stuck. */

import type { Item, ModelStage } from './exchange.ts';
import type { Evidence } from './insight.ts';

/** The agent under which Gatehouse tests itself. Its stops are expected, so they trouble nobody. */
export const PROTECTION_TEST_AGENT = 'protection-test';

export type ItemLabel = Pick<Item, 'id' | 'kind' | 'name' | 'turn'>;

export interface Objection {
  plugin: string;
  guardrail?: string | undefined;
  reason: string;
  confidence?: number | undefined;
}

/** All of its text is untrusted. */
export interface QuestionItem extends ItemLabel {
  /** One line, such as "Bash: npm test". */
  headline: string;
  text: string;
  /** `text` is only the beginning. */
  cut: boolean;
  /** Empty for a call that nothing objects to, and that is released with the others. */
  objections: (Objection & Pick<Evidence, 'excerpt'>)[];
}

export interface Question {
  /** The exchange that is held. */
  id: string;
  stage: ModelStage;
  agent: string;
  session: string | null;
  repo: string | null;
  /** ISO 8601. */
  askedAt: string;
  expiresAt: string;
  items: QuestionItem[];
  /** How many more items an answer covers than are listed. */
  unlisted: number;
}

export type Choice = 'allow' | 'deny';

/** It quotes nothing, since an agent that reads it would take that into its history. */
export interface StuckSession {
  /** `null` for Gemini CLI outside `gatehouse run`, which names no session. */
  session: string | null;
  agent: string;
  repo: string | null;
  /** The request that was stopped, and when. */
  exchange: string;
  at: string;
  causes: (Objection & { item: ItemLabel })[];
  /** False when an item is empty, and so can have no exception. */
  allowable: boolean;
  /** How to take a turn out of this agent's history. */
  rewind: string;
}

/** Such as "Bash tool result in turn 3". */
export function describeItem({ kind, name, turn }: ItemLabel): string {
  const what = kind === 'other' ? 'item of unknown type' : kind.replaceAll('_', ' ');
  return [name?.slice(0, 64), what, turn !== undefined && `in turn ${turn}`].filter(Boolean).join(' ');
}

export function objector({ plugin, guardrail }: Objection): string {
  return guardrail === undefined ? plugin : `${plugin}/${guardrail}`;
}

/** It has no recorded text, since a lock screen may show it. */
export function questionTitle({ agent, stage, items }: Question): string {
  if (stage === 'model.request') return `Let ${agent} send this request?`;
  return items.some(({ kind }) => kind === 'tool_call')
    ? `Let ${agent} make this call?`
    : `Let ${agent} have this reply?`;
}

export function secondsLeft({ expiresAt }: Question, now: number): number {
  return Math.max(0, Math.ceil((Date.parse(expiresAt) - now) / 1000));
}

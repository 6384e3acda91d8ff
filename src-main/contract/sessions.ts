import type { Standing, Subagent } from './exchange.ts';

/** The verdicts that ask for a look. */
export const FLAGGED = ['blocked', 'would_block', 'unjudged'] as const satisfies Standing[];
export type Flag = (typeof FLAGGED)[number];

export function isFlagged(standing: string): standing is Flag {
  return FLAGGED.some((flag) => flag === standing);
}

export interface SessionSummary {
  /** `null` gathers an agent's exchanges that belong to no session. */
  id: string | null;
  agent: string;
  /** The launches whose hand-offs it has taken in. */
  runs: string[];
  repo: string | null;
  branch: string | null;
  /** Its first prompt. Untrusted text. */
  title: string;
  /** When its first and its newest exchange arrived, in ISO 8601. */
  startedAt: string;
  lastAt: string;
  /** Its run's hand-off is counted too. */
  exchanges: number;
  flagged: Record<Flag, number>;
}

export interface SubagentSummary extends Subagent {
  /** What it was asked to do. Untrusted text. */
  title: string;
  exchanges: number;
}

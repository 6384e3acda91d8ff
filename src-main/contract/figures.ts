import type { Stage } from './exchange.ts';

/** What became of an item that a plugin blocked. `released` is an armed block that the user let through. */
export type Action = 'stopped' | 'observed' | 'released';

/** One guardrail's objection to one item of a session, as an exchange holds it. It quotes nothing. */
export interface Violation {
  /** The same on every resend of the item. */
  id: string;
  stage: Stage;
  plugin: string;
  guardrail: string | null;
  /** `null` where the plugin named no item. */
  item: string | null;
  /** The highest of its findings. */
  confidence: number | null;
  reason: string;
}

export interface MarkedViolation extends Violation {
  falsePositive: boolean;
}

/** Which violations of an exchange are meant. With nothing given, all. */
export interface MarkRequest {
  falsePositive: boolean;
  violation?: string | undefined;
  item?: string | undefined;
  guardrail?: string | undefined;
}

/** A violation, where it was first seen. */
export interface AuditEvent extends MarkedViolation {
  type: 'guardrail.input.blocked' | 'guardrail.output.blocked';
  action: Action;
  /** When the exchange arrived. */
  at: string;
  exchange: string;
  seq: number;
  agent: string;
  session: string | null;
  /** The request's path, without its query. Empty for a hand-off or a push. */
  path: string;
}

export interface AuditQuery {
  filter?: string | undefined;
  /** Only the newest so many. */
  last?: number | undefined;
}

/** A rate with its denominator. */
export interface Rate {
  count: number;
  of: number;
}

export interface GuardrailFigures {
  plugin: string;
  guardrail: string | null;
  violations: number;
  stopped: number;
  /** Exchanges that brought a new violation, of those that the plugin allowed or blocked. */
  blockRate: Rate;
  /** Violations that are marked, of all. */
  falsePositiveRate: Rate;
}

export interface PluginFigures {
  plugin: string;
  /** Verdicts for which the plugin was called, and answered. */
  calls: number;
  fromMemory: number;
  errors: number;
  /** Of `calls`. */
  latencyMs: { p50: number; p95: number; p99: number; max: number } | null;
}

export interface ConfidenceBand {
  from: number;
  /** Only the last band includes its end. */
  to: number;
  violations: number;
  falsePositives: number;
}

export interface Timeline {
  unit: 'hour' | 'day' | 'week';
  /** Where each period starts, and the last one ends. */
  edges: string[];
  /** Most violations first, with a count for each period. */
  agents: { agent: string; violations: number; counts: number[] }[];
}

export interface Figures {
  exchanges: number;
  violations: number;
  stopped: number;
  /** Exchanges that brought a new violation, of those that were put before a plugin. */
  blockRate: Rate;
  falsePositiveRate: Rate;
  /** Exchanges that stand as unjudged, of those that were put before a plugin. */
  unjudgedShare: Rate;
  guardrails: GuardrailFigures[];
  confidence: { bands: ConfidenceBand[]; notGiven: number };
  timeline: Timeline;
  plugins: PluginFigures[];
}

export function guardrailName({ plugin, guardrail }: Pick<Violation, 'plugin' | 'guardrail'>): string {
  return guardrail === null ? plugin : `${plugin}/${guardrail}`;
}

/** Rounding never turns some into none, or nearly all into all. */
export function formatRate({ count, of }: Rate): string {
  if (of === 0) return '–';
  const share = count / of;
  if (share > 0 && share < 0.0001) return '< 0.01%';
  if (share < 1 && share > 0.999) return '> 99.9%';
  const rounded = share < 0.01 ? share : Number(share.toFixed(3));
  return rounded.toLocaleString('en', { style: 'percent', maximumFractionDigits: 2 });
}

export function formatFraction({ count, of }: Rate): string {
  return `${count.toLocaleString('en')} of ${of.toLocaleString('en')}`;
}
